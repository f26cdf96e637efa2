import { check, eventually, expect, ReplicaSet, timeouts } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { anHour, markAvailable, markReady, podsAt } from '../workload-pods.ts';
import { writesPodStatus } from '../workload-status.ts';

const judgement = 'the second pod is counted when its time is up';

/** Long enough for a busy controller to see the pod before it is due. */
const secondsLeft = 12;

export default check(
  {
    id: 'deployments/pod-available-on-time',
    rule: 'A ReplicaSet counts a pod as available when its minReadySeconds are up, not a whole period later.',
    reports: [kubernetesIssue(101319)],
    seconds: 13,
    needs: [writesPodStatus],
    fixtures: ['deployments/replica-set.yaml'],
    knownBugs: [{ bug: 'kubernetes#101319', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, controls } = scene;
    const set = await create(ReplicaSet, 'web', { spec: { replicas: 2, minReadySeconds: anHour } });
    const [first, second] = await given('it has two pods', () => podsAt(scene, 1, 2));

    await Promise.all([markAvailable(scene, first), markReady(scene, second, anHour - secondsLeft)]);

    const { status } = await given('both are ready', () => eventually(set, { status: { readyReplicas: 2 } }));
    await given('only the first is available yet', () => expect(status?.availableReplicas).toBe(1));
    const window = { within: secondsLeft * 1000 + timeouts.controller, control: controls.replicaSetController };
    await verify(judgement, () => eventually(set, { status: { availableReplicas: 2 } }, window), {
      signature: () => set.is({ status: { readyReplicas: 2, availableReplicas: 1 } }),
    });
  },
);
