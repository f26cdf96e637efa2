// JavaScript, so that vitest can load it as it is from inside node_modules.
import { fileURLToPath } from 'node:url';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const moduleCache = process.env.RELAPSE_MODULE_CACHE || undefined;

export default {
  root: path('../..'),
  resolve: { alias: { 'kube-relapse': path('../index.ts') } },
  test: {
    include: ['harness/worker/main.ts'],
    // The defaults leave out node_modules, which is where an installed copy lives.
    exclude: [],
    server: { deps: { inline: [/\.ts$/] } },
    pool: 'threads',
    watch: false,
    cache: false,
    experimental: { fsModuleCache: Boolean(moduleCache), fsModuleCachePath: moduleCache },
    // The scheduler decides what runs at once, and each check has a deadline of its own.
    maxConcurrency: Number.MAX_SAFE_INTEGER,
    testTimeout: 0,
    // Stopping the spare control plane takes a moment on a quiet machine, and far longer on a busy one.
    hookTimeout: 120_000,
    chaiConfig: { truncateThreshold: 200 },
  },
};
