import { beforeAll, expect, test } from 'vitest';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { relapse, run, startRun } from './testing/relapse.ts';

let cluster: KeptCluster;
beforeAll(async () => void (cluster = await keptCluster()));

const quick = 'jobs/suspended-empty-job-completes';

/** A run caught with CRDs, a CSI driver, mounted volumes, finalizers and cluster-wide objects in place. */
async function runInFullSwing() {
  const filters = [quick, 'selinux/conflict-ends', 'active-job', 'shorter-grace', 'storage/hand-made', 'delay-doubles'];
  const running = startRun([...filters, '--reference-operators', ...cluster.asExisting]);
  await running.untilItSays(quick);
  const phases = () => cluster.kubectl(['get', 'pods', '--all-namespaces', '--selector=name=test', '--no-headers']);
  await expect.poll(phases, { timeout: 120_000, interval: 300 }).toContain('Running');
  return running;
}

test('after Ctrl-C the results so far are there, and the cluster is as it was', async () => {
  const before = await cluster.listing();
  const running = await runInFullSwing();

  running.child.kill('SIGINT');

  const { exitCode, output, results, verdicts } = await running.ended();
  expect(exitCode, output).toBe(130);
  expect(results).toMatchObject({ ended: 'interrupted', leftovers: [] });
  expect(verdicts[quick]).toBe('pass');
  expect(await cluster.listing()).toEqual(before);
  expect(await cluster.onNode(cluster.nodes[0], ['ls', '/var/lib/kubelet/plugins_registry'])).toBe('');
});

test('after SIGKILL the finished results are there, and clean leaves the cluster as it was', async () => {
  const before = await cluster.listing();
  const running = await runInFullSwing();

  running.child.kill('SIGKILL');

  const { results, verdicts } = await running.ended();
  expect(results.ended).toBe('running');
  expect(verdicts[quick]).toBe('pass');
  const cleaned = await relapse(['clean', '--kubeconfig', cluster.target.access.kubeconfig]);
  expect(cleaned.exitCode, cleaned.all).toBe(0);
  expect(await cluster.listing()).toEqual(before);
});

test("two runs keep out of each other's way, a second set of CRDs is refused, and clean spares a live run", async () => {
  const flags = ['active-job', 'background-deletion', '--reference-operators', ...cluster.asExisting];
  const first = startRun(['volume-stays-released', ...flags]);
  await expect.poll(() => cluster.kubectl(['get', 'crds']), { timeout: 60_000 }).toContain('compliancesuites');

  const [second, cleaned] = await Promise.all([
    run([...flags, '--no-second-attempt']),
    relapse(['clean', '--kubeconfig', cluster.target.access.kubeconfig]),
  ]);

  const { exitCode, output, results } = await first.ended();
  expect(exitCode, output).toBe(0);
  expect(cleaned.all).toContain(`Run ${results.runId} is alive`);
  expect(second.verdicts['garbage-collection/background-deletion-cascades']).toBe('pass');
  expect(second.checks['compliance/deleted-suite-leaves-no-active-job']).toMatchObject({
    verdict: 'inconclusive',
    reason: expect.stringContaining(`run ${results.runId} holds the CRD`),
  });
});
