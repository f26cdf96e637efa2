import { check, eventually, ownerReference, Pod, state, usableNodes } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { markReady, podAt } from '../workload-pods.ts';
import { writesPodStatus } from '../workload-status.ts';
import { affinityFor, agentOn } from './placement.ts';

const judgement = 'its own pod is replaced';

/** The garbage collector leaves alone a pod whose owner it cannot look up. */
const unservedKind = { apiVersion: 'example.com/v1', kind: 'UnservedOwner' };

export default check(
  {
    id: 'daemonsets/foreign-pod-not-counted',
    rule: "A DaemonSet does not take a pod in another namespace for its own because that pod's owner has its UID.",
    reports: [kubernetesPull(134654)],
    seconds: 2,
    needs: [usableNodes, writesPodStatus],
    fixtures: ['daemonsets/agent.yaml'],
    knownBugs: [{ bug: 'kubernetes#134654', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, manifest, all, use, cluster, controls } = scene;
    const [node] = use(usableNodes);
    const agent = await agentOn(scene, [node]);
    const own = await given('it has a pod', () => podAt(scene, 1));
    await given("a ready pod in another namespace has the DaemonSet's UID in its owner reference", async () => {
      const metadata = { ownerReferences: [{ ...ownerReference(agent), ...unservedKind, blockOwnerDeletion: false }] };
      const foreign = manifest(Pod, 'foreign', { metadata, spec: { affinity: affinityFor([node]) } });
      await markReady(scene, await (await cluster.newPlace()).create(foreign));
    });

    await own.delete();

    const replaced = state('holding another pod', (pods: Pod[]) => pods.some((pod) => pod.metadata.name !== own.name));
    await verify(judgement, () => eventually(all(Pod), replaced, { control: controls.daemonSetController }), {
      // None of its own pods has ever been ready.
      signature: () => agent.is({ status: { numberReady: 1 } }),
    });
  },
);
