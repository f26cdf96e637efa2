#!/usr/bin/env node
import { fileURLToPath } from 'node:url';

async function load() {
  const { createJiti } = await import('jiti');
  // The package ships as TypeScript, and so do its users' checks and config: one loader serves both.
  const jiti = createJiti(import.meta.url, {
    alias: { 'kube-relapse': fileURLToPath(new URL('../harness/index.ts', import.meta.url)) },
  });
  return jiti.import('../harness/commands/main.ts');
}

const { main } = await load().catch((error) => {
  const remedy = /MODULE_NOT_FOUND/.test(error.code)
    ? 'Install the dependencies: npm ci in a clone, or npm install in your project.'
    : 'Check that the disk has room and that TMPDIR can be written to, or install the package again.';
  console.error(`relapse: Cannot start: ${process.env.RELAPSE_DEBUG ? error.stack : error.message}\n${remedy}`);
  process.exit(3);
});
await main(process.argv);
