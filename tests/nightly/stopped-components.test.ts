import { afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ServiceAccount } from '../../harness/kube/kinds.ts';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { startRun } from './testing/relapse.ts';
import { inEveryNamespace } from './testing/site.ts';

let cluster: KeptCluster;
beforeAll(async () => void (cluster = await keptCluster()));
afterEach(async () => {
  await cluster.untilNodesTakePods();
  await cluster.untilQuiet();
});

const byTheApiServerAlone = [
  'custom-resources/apply-refused-while-crd-terminates',
  'node-selector/conflicting-pod-refused',
];
const byControllersAlone = [
  'jobs/suspended-empty-job-completes',
  'quota/patch-into-full-scope-refused',
  'storage/hand-made-csi-volume-stays-released',
];
const onPinnedPods = ['kubelet/restart-delay-capped-as-configured', 'kubelet/restart-delay-doubles'];
const onPlainPods = [
  'kubelet/finishing-pod-keeps-its-ip',
  'kubelet/sidecar-stops-when-next-never-started',
  'node-selector/old-pod-deletable',
  'node-selector/old-pod-status-updatable',
  'pods/finished-pod-not-shown-terminating',
  'pods/phase-failed-whichever-container-fails',
  'pods/post-start-sleep-pod-updatable',
  'pods/shorter-grace-counts-from-now',
  'pods/status-error-when-first-container-fails',
  'pods/status-error-when-later-container-fails',
];
const byTheScheduler = ['scheduling/sidecar-host-ports-conflict'];

test.each([
  ['kube-controller-manager', 1, [...byTheApiServerAlone, ...onPinnedPods, ...onPlainPods, ...byTheScheduler]],
  ['kube-scheduler', 1, [...byTheApiServerAlone, ...byControllersAlone, ...onPinnedPods]],
  ['kubelet', 2, [...byTheApiServerAlone, ...byControllersAlone, ...byTheScheduler]],
])(
  'with %s stopped once the run has begun, only the checks that do without it get a verdict',
  async (program, onNodes, independent) => {
    const pids = await Promise.all(
      cluster.nodes
        .slice(0, onNodes)
        .map(async (node) => ({ node, pid: await cluster.onNode(node, ['pidof', program]) })),
    );
    const signal = (name: string) =>
      Promise.all(pids.map(({ node, pid }) => cluster.onNode(node, ['kill', `-${name}`, pid])));
    onTestFinished(() => signal('CONT').then(() => undefined));
    // Without one no pod is admitted, and every check would end before it had begun.
    await inEveryNamespace(cluster, ServiceAccount, 'default');
    const running = startRun(['--parallel', '64', '--timeout-scale', '0.4']);
    await running.untilItSays('Run ');

    await signal('STOP');
    const isOver = () => running.results().checks.length === running.results().selected.length;
    await expect.poll(isOver, { timeout: 600_000, interval: 1000 }).toBe(true);
    await signal('CONT');

    const { exitCode, results } = await running.ended();
    const judged = results.checks.filter(({ verdict }) => !['inconclusive', 'skipped'].includes(verdict));
    expect(judged.map(({ id, verdict }) => [id, verdict])).toEqual(
      independent
        .toSorted((one, other) => (one < other ? -1 : 1))
        .map((id) => [id, id.endsWith('later-container-fails') ? 'known-bug' : 'pass']),
    );
    expect(exitCode).toBe(3);
  },
);
