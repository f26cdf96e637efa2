import { readFileSync } from 'node:fs';
import { afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ServiceAccount } from '../../harness/kube/kinds.ts';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { catalogue, onAPlainCluster, startRun } from './testing/relapse.ts';
import { inEveryNamespace } from './testing/site.ts';

// These run on the spare control plane, whose programs go on when the cluster's own are stopped.
const elsewhere = catalogue.filter(({ spare }) => spare === 'control plane').map(({ id }) => id);

let cluster: KeptCluster;
beforeAll(async () => void (cluster = await keptCluster()));
afterEach(async () => {
  await cluster.untilNodesTakePods();
  await cluster.untilQuiet();
});

test.each([
  ['kube-controller-manager', 1],
  ['kube-scheduler', 1],
  ['kubelet', 3],
])(
  'with %s stopped once the run has begun, only the checks that do without it get a verdict',
  async (program, onNodes) => {
    const onEach = async (script: string) => {
      await Promise.all(cluster.nodes.slice(0, onNodes).map((node) => cluster.onNode(node, ['sh', '-ec', script])));
    };
    // A paused static pod fails its liveness probe and is replaced, unless its manifest is gone.
    const [manifest, putAside] = [`/etc/kubernetes/manifests/${program}.yaml`, `/root/${program}.yaml`];
    const move = (from: string, to: string) => `if [ -e ${from} ]; then mv ${from} ${to}; fi`;
    const stop = () => onEach(`kill -STOP $(pidof ${program}); ${move(manifest, putAside)}`);
    const resume = () =>
      onEach(`${move(putAside, manifest)}; for pid in $(pidof ${program}); do kill -CONT $pid; done`);
    onTestFinished(resume);
    // Without one no pod is admitted, and every check would end before it had begun.
    await inEveryNamespace(cluster, ServiceAccount, 'default');
    const exclusions = elsewhere.flatMap((id) => ['--exclude', id]);
    const running = startRun(['--timeout-scale', '0.2', '--no-second-attempt', ...exclusions]);
    await running.untilItSays('Run ');

    await stop();
    const isOver = () => running.results().checks.length === running.results().selected.length;
    await expect.poll(isOver, { timeout: 1_200_000, interval: 1000 }).toBe(true);
    await resume();

    const { exitCode, results } = await running.ended();
    const judged = results.checks.filter(({ verdict }) => !['inconclusive', 'skipped'].includes(verdict));
    expect(judged.map(({ id, verdict }) => [id, verdict])).toEqual(judged.map(({ id }) => [id, onAPlainCluster(id)]));
    const isAboutIt = ({ id }) =>
      catalogue.some((check) => check.id === id && check.knownBugs.some(({ component }) => component === program));
    expect(judged.filter(isAboutIt).map(({ id }) => id)).toEqual([]);
    const list = `judged-without/${program}.txt`;
    const doWithout = readFileSync(new URL(list, import.meta.url), 'utf8').match(/\S+/g)!;
    const unlisted = judged.map(({ id }) => id).filter((id) => !doWithout.includes(id));
    expect(unlisted, `judged, but not in ${list}`).toEqual([]);
    // The waits are cut to a fifth, which a few scenes miss while the cluster is crowded.
    expect(judged.length).toBeGreaterThan(doWithout.length * 0.9);
    expect(exitCode).toBe(3);
  },
  1_500_000,
);
