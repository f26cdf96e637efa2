import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { contentsOf } from '../kube/testing/fake-control-plane.ts';
import { readResults } from '../output/results-file.ts';
import { relapse, spawnRelapse, terminal } from './testing/terminal.ts';

const stackFrame = /^\s+(at|❯) /m;
const forever = 'await new Promise(() => undefined);';
const strays = [
  ['an unhandled rejection', `void Promise.reject(new Error('boom')); ${forever}`],
  ['an uncaught exception', `setTimeout(() => { throw new Error('boom'); }); ${forever}`],
];

/** A project with the one check own/rule, which holds once it has got past `body`. */
async function project({ body = '', setUp = '' }) {
  const machine = await terminal();
  const { write, folder, out, server } = machine;
  mkdirSync(join(folder, 'fixtures'));
  write(
    'checks/own/rule.check.ts',
    `import * as fs from 'node:fs';
    import { check, expect } from 'kube-relapse';
    export default check({ id: 'own/rule', rule: 'It holds.', reports: [], seconds: 1 }, async ({ verify }) => {
      const out = ${JSON.stringify(out)};
      ${body}
      await verify('it holds', () => expect(fs.existsSync(out)).toBe(true));
    });`,
  );
  const folders = "[{ suites: 'checks', fixtures: 'fixtures' }]";
  const config = write(
    'config.ts',
    `export default { builtInChecks: false, folders: ${folders}, async setUp() { ${setUp} } };`,
  );
  return { ...machine, args: ['run', '--config', config, '--out', out, '--kubeconfig', server.kubeconfig] };
}

test.each([...strays, ['an error', "throw new TypeError('boom');"]])(
  "%s in the config's set-up cleans up and exits 3",
  async (_, setUp) => {
    const { server, args } = await project({ setUp });
    const { code, output } = await spawnRelapse(...args).ended;
    expect(output).toContain('unexpected error: boom');
    expect(output).not.toMatch(stackFrame);
    expect(code).toBe(3);
    expect(contentsOf(server)).toEqual([]);
  },
);

test.each(strays)('%s in a check makes it inconclusive, cleans up and exits 3', async (_, body) => {
  const { server, out, args } = await project({ body });
  const { code, output } = await relapse(...args);
  expect(output).toContain('own/rule: boom');
  expect(output).not.toMatch(stackFrame);
  expect(code).toBe(3);
  expect((await readResults(out)).checks).toMatchObject([{ verdict: 'inconclusive' }]);
  expect(contentsOf(server)).toEqual([]);
});

test('an --out that stops taking writes in mid-run cleans up and exits 3', async () => {
  const { server, args } = await project({
    body: "fs.rmSync(out, { recursive: true }); fs.writeFileSync(out, ''); await verify('no', () => expect(1).toBe(2));",
  });
  const { code, output } = await relapse(...args);
  expect(output).toMatch(/relapse: Cannot write to .*results\.json/);
  expect(output).toContain('The evidence was not kept');
  expect(output).not.toMatch(stackFrame);
  expect(code).toBe(3);
  expect(contentsOf(server)).toEqual([]);
});

test('a TMPDIR too long for a socket works, and is left with none', async () => {
  const { folder, onFake } = await terminal();
  const long = join(folder, 'long'.repeat(30));
  mkdirSync(long);
  vi.stubEnv('TMPDIR', long);
  expect((await relapse('run', 'holds', ...onFake)).code).toBe(0);
  expect(readdirSync(folder, { recursive: true, withFileTypes: true }).filter((one) => one.isSocket())).toEqual([]);
});
