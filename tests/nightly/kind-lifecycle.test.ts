import { beforeAll, expect, test } from 'vitest';
import { answeringEngine } from '../../harness/provision/engine/choice.ts';
import { notedClusters } from '../../harness/provision/own-clusters.ts';
import { invocation, relapse, startRun } from './testing/relapse.ts';

beforeAll(() => relapse(['cluster', 'down']));

async function nodes() {
  return (await answeringEngine(invocation)).run(['ps', '--all', '--quiet', '--filter', 'name=relapse-']);
}

test('Ctrl-C while the cluster starts removes it', async () => {
  const running = startRun(['suspended-empty']);
  await expect.poll(nodes, { timeout: 300_000, interval: 500 }).not.toBe('');

  running.child.kill('SIGINT');

  expect((await running.ended()).exitCode).toBe(130);
  expect(await nodes()).toBe('');
  expect(notedClusters()).toEqual([]);
});

test('clean removes the cluster of a run that was killed', async () => {
  const running = startRun(['delay-doubles']);
  await running.untilItSays('✓ Start Kubernetes');

  running.child.kill('SIGKILL');
  await running.ended();

  expect((await relapse(['clean'])).exitCode).toBe(0);
  expect(await nodes()).toBe('');
});
