import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { keptCluster } from './testing/kept-cluster.ts';
import { relapse, run, scratchFolder } from './testing/relapse.ts';
import { faultyProject, widgetProject } from './widgets/project.ts';

test('each rule is red on an operator with that one fault, and green without it', async () => {
  await keptCluster();
  const out = scratchFolder();
  const { config, checks } = await faultyProject(scratchFolder());

  const { exitCode, all } = await relapse(['prove', ...checks, '--config', config, '--out', out]);

  expect(exitCode, all).toBe(0);
  expect(JSON.parse(readFileSync(join(out, 'proof.json'), 'utf8')).checks).toHaveLength(checks.length);
}, 1_800_000);

test('ten audits of a sound operator give no alarm, and leave an existing cluster as it was', async () => {
  const cluster = await keptCluster();
  const before = await cluster.listing();
  const { config } = await widgetProject(
    scratchFolder(),
    Array.from({ length: 10 }, (_, index) => `sound-${index}`),
  );

  const { verdicts, output } = await run(['--config', config, '--allow-disruptive', ...cluster.asExisting]);

  expect(Object.values(verdicts), output).toEqual(Array(70).fill('pass'));
  await cluster.untilQuiet();
  expect(await cluster.listing()).toEqual(before);
}, 1_800_000);

test('with no consent, nothing restarts or obstructs the operator', async () => {
  const cluster = await keptCluster();
  const { config } = await widgetProject(scratchFolder(), ['widgets']);

  const { results, output } = await run(['--config', config, ...cluster.asExisting]);

  const judged = results.checks
    .filter(({ verdict }) => verdict !== 'skipped')
    .map(({ id, verdict }) => `${id} ${verdict}`);
  expect(judged, output).toEqual([
    'widgets/comes-to-rest pass',
    'widgets/deletion-leaves-nothing pass',
    'widgets/status-tells-the-truth pass',
  ]);
});
