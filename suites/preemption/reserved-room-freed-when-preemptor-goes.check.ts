import { check, eventually, expect } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { addNode, clearingPods, onExtraNodes } from '../scheduling/extra-nodes.ts';
import { asking, idlePod, idlePodFixture, placed, type Spec } from '../scheduling/idle-pods.ts';
import { quietCluster } from '../scheduling/lookout.ts';
import { isRetried, waitingPod } from '../scheduling/retries.ts';
import { lowestPriorities, priority } from './priorities.ts';

export default check(
  {
    id: 'preemption/reserved-room-freed-when-preemptor-goes',
    rule: 'A pod that waits for room which is reserved for a preemptor is scheduled once that preemptor has been deleted.',
    reports: [kubernetesIssue(126700)],
    seconds: 6,
    fixtures: [idlePodFixture],
    needs: [quietCluster, lowestPriorities],
    spare: 'control plane',
    leaveUnset: ['nodeSelector'],
    knownBugs: [{ bug: 'kubernetes#126700', breaks: isRetried }],
  },
  clearingPods(async (scene) => {
    const { given, place } = scene;
    const cores = (cpu: number): Spec => ({ ...onExtraNodes(scene), ...asking({ cpu: String(cpu) }) });
    const node = await given('there is a node of 20 cores', () => addNode(scene));
    const [low, high] = await given('there are two priorities', () =>
      Promise.all([priority(scene, 1), priority(scene, 2)]),
    );
    const victim = await given('a pod that is slow to stop has 8 of them', () =>
      placed(scene, idlePod(scene, 'victim', { ...cores(8), ...low, terminationGracePeriodSeconds: 30 })),
    );
    const preemptor = await place.create(idlePod(scene, 'preemptor', { ...cores(16), ...high }));
    await given('a pod that needs 16 preempts it, and waits', async () => {
      await eventually(victim, { metadata: { deletionTimestamp: expect.any(String) } });
      await eventually(preemptor, { status: { nominatedNodeName: node.name } });
    });
    const small = await given('a pod that needs 4 is held back', () =>
      waitingPod(scene, idlePod(scene, 'small', { ...cores(4), ...low }), /Insufficient cpu/, quietCluster),
    );

    await preemptor.delete();

    await small.verifyRetried();
  }),
);
