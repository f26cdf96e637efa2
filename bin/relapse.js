#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { createJiti } from 'jiti';

// The package ships as TypeScript, and so do its users' checks and config: one loader serves both.
const jiti = createJiti(import.meta.url, {
  alias: { 'kube-relapse': fileURLToPath(new URL('../harness/index.ts', import.meta.url)) },
});
const { main } = await jiti.import('../harness/cli/main.ts');
await main(process.argv);
