import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('..', import.meta.url));
const minutes = (count: number) => count * 60_000;

function project(name: string, include: string[], timeout: number, more: object = {}) {
  return {
    extends: true as const,
    test: { name, root, include, testTimeout: timeout, hookTimeout: timeout, ...more },
  };
}

export default defineConfig({
  root,
  resolve: { alias: { 'kube-relapse': `${root}harness/index.ts` } },
  test: {
    // No test reaches for a registry unless it is told that there is one.
    env: { RELAPSE_IMAGE_SOURCE: process.env.RELAPSE_IMAGE_SOURCE === 'registry' ? 'registry' : 'offline' },
    silent: 'passed-only',
    projects: [
      // They mostly wait, and on two cores vitest would run one file at a time.
      project('unit', ['{harness,suites,fixtures,scripts,tests/compatibility}/**/*.test.ts'], minutes(1), {
        maxWorkers: Math.max(2, availableParallelism() - 1),
      }),
      project('browser', ['tests/browser/**/*.test.ts'], minutes(1)),
      project('package', ['tests/package/**/*.test.ts'], minutes(15), { fileParallelism: false }),
      project('platforms', ['tests/platforms/**/*.test.ts'], minutes(30), { silent: false }),
      project('nightly', ['tests/nightly/**/*.test.ts'], minutes(15), {
        fileParallelism: false,
        globalSetup: ['tests/nightly/testing/global-setup.ts'],
      }),
    ],
  },
});
