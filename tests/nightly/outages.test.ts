import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Job, Pod } from '../../harness/kube/kinds.ts';
import { Recording } from '../../harness/observe/recording.ts';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { run, startRun } from './testing/relapse.ts';

let cluster: KeptCluster;
beforeAll(async () => void (cluster = await keptCluster()));
afterEach(() => cluster.untilNodesTakePods());
afterAll(() => cluster.untilQuiet());

async function signaller(program: string) {
  const pid = await cluster.onNode(cluster.nodes[0], ['pidof', program]);
  return (signal: string) => cluster.onNode(cluster.nodes[0], ['kill', `-${signal}`, pid]);
}

async function recordAll(kind) {
  const recording = await Recording.start<any>(cluster.client, { kind });
  onTestFinished(() => recording.stop());
  return recording;
}

test('with the controller manager paused mid-run, the checks that wait on it are inconclusive', async () => {
  const signal = await signaller('kube-controller-manager');
  const pods = await recordAll(Pod);
  // The first of these is a known bug on the default release, and is paused in the very window that shows the bug.
  const filters = ['deleted-pods-counted', 'volume-stays-released', 'retries-are-spaced'];
  const running = startRun([...filters, '--timeout-scale', '0.25', '--no-second-attempt']);
  const judging = () =>
    pods.changes.some(({ object: { metadata } }) => metadata.name.startsWith('four-') && metadata.deletionTimestamp);
  await expect.poll(judging, { timeout: 60_000 }).toBe(true);

  await signal('STOP');
  await expect
    .poll(() => running.results().checks, { timeout: 120_000 })
    .toHaveLength(filters.length)
    .finally(() => signal('CONT'));

  const { exitCode, verdicts, checks } = await running.ended();
  expect(Object.values(verdicts)).toEqual(['inconclusive', 'inconclusive', 'inconclusive']);
  expect(checks['jobs/deleted-pods-counted-during-back-off'].reason).toContain('neither was the control handled');
  expect(exitCode).toBe(3);
});

test('an image that cannot be pulled is found quickly and named', async () => {
  // Nothing listens there, on the node's own loopback.
  const image = 'localhost:9/absent:1';

  const { exitCode, results } = await run(['old-pod-deletable', ...cluster.asExisting, '--image', `workload=${image}`]);

  expect(exitCode).toBe(3);
  expect(results.checks[0]).toMatchObject({ verdict: 'inconclusive', reason: expect.stringContaining(image) });
  expect(results.checks[0].durationMs).toBeLessThan(20_000);
});

test('when the API server restarts, checks resume or are inconclusive, and none passes across a gap', async () => {
  const signal = await signaller('kube-apiserver');
  const jobs = await recordAll(Job);
  const running = startRun(['delay-doubles', 'volume-stays-released', 'retries-are-spaced', '--timeout-scale', '0.5']);
  await expect.poll(() => jobs.current().some(({ status }) => status?.failed), { timeout: 60_000 }).toBe(true);

  await signal('KILL');

  const { exitCode, output, results } = await running.ended();
  expect([0, 3], output).toContain(exitCode);
  expect(results.checks).toHaveLength(3);
  const stayed = results.checks.find(({ id }) => id.startsWith('storage/'));
  expect(stayed.verdict === 'pass' && stayed.timeline.gaps.length > 0).toBe(false);
  expect(results.leftovers).toEqual([]);
});
