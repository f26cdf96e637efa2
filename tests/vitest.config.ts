import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('..', import.meta.url));
const minutes = (count: number) => count * 60_000;

function project(name: string, include: string[], timeout: number, fileParallelism = true) {
  return {
    extends: true as const,
    test: { name, root, include, testTimeout: timeout, hookTimeout: timeout, fileParallelism },
  };
}

export default defineConfig({
  root,
  resolve: { alias: { 'kube-relapse': `${root}harness/index.ts` } },
  test: {
    // No test may reach for a registry.
    env: { RELAPSE_IMAGE_SOURCE: 'offline' },
    projects: [
      project('unit', ['{harness,suites,fixtures,scripts}/**/*.test.ts'], minutes(1)),
      project('browser', ['tests/browser/**/*.test.ts'], minutes(1)),
      project('package', ['tests/package/**/*.test.ts'], minutes(15), false),
      project('nightly', ['tests/nightly/**/*.test.ts'], minutes(15), false),
    ],
  },
});
