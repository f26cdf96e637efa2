import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { relapse, terminal } from '../testing/terminal.ts';

test('a run that gets no cluster leaves nothing of the worker that was loading its checks', async () => {
  const { folder, sample } = await terminal();
  expect((await relapse('run', '--no-install', ...sample)).code).toBe(3);
  expect(readdirSync(folder).filter((name) => name.startsWith('relapse-'))).toEqual([]);
});

test("a check sees the environment as the config's set-up leaves it", async () => {
  const { write, folder, out, server } = await terminal();
  vi.stubEnv('WIDGET_URL', 'unset');
  mkdirSync(join(folder, 'fixtures'));
  write(
    'checks/own/rule.check.ts',
    `import { check, expect } from 'kube-relapse';
    export default check({ id: 'own/rule', rule: 'It holds.', reports: [], seconds: 1 }, async ({ verify }) => {
      await verify('it holds', () => expect(process.env.WIDGET_URL).toBe('installed'));
    });`,
  );
  const config = write(
    'config.ts',
    `export default {
      builtInChecks: false,
      folders: [{ suites: 'checks', fixtures: 'fixtures' }],
      async setUp() {
        await new Promise((resolve) => setTimeout(resolve, 500));
        process.env.WIDGET_URL = 'installed';
      },
    };`,
  );
  expect((await relapse('run', '--config', config, '--out', out, '--kubeconfig', server.kubeconfig)).code).toBe(0);
});
