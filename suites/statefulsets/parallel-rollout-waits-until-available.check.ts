import { check, eventually, gone, never, state, StatefulSet, timeouts } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { anHour, markAvailable, markReady, podAt, podsAt, version } from '../workload-pods.ts';
import { writesPodStatus } from '../workload-status.ts';

const judgement = 'the other pod is left running';

/** A controller that moves on has two ready pods only for a moment. */
const sawItReady = state('2 ready or 2 updated', ({ status }: StatefulSet) =>
  [status?.readyReplicas, status?.updatedReplicas].includes(2),
);

export default check(
  {
    id: 'statefulsets/parallel-rollout-waits-until-available',
    rule: 'A Parallel StatefulSet replaces its next pod only when the last one has been Ready for minReadySeconds.',
    reports: [kubernetesIssue(119234)],
    seconds: 5,
    needs: [writesPodStatus],
    fixtures: ['statefulsets/db.yaml'],
    knownBugs: [{ bug: 'kubernetes#119234', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, controls } = scene;
    const set = await create(StatefulSet, 'db', { spec: { replicas: 2, minReadySeconds: anHour } });
    const [other, last] = await given('it has two pods', () => podsAt(scene, 1, 2));
    await markAvailable(scene, other, last);
    await given('both are available', () => eventually(set, { status: { availableReplicas: 2 } }));
    await set.patch({ spec: { template: version(2) } });
    const replacement = await given('an update replaces one', () => podAt(scene, 2));
    await given('the rollout waits for it', () =>
      eventually(set, { status: { readyReplicas: 1, updatedReplicas: 1 } }),
    );

    await markReady(scene, replacement);

    await given('the controller has seen it turn Ready', () => eventually(set, sawItReady));
    const window = { during: timeouts.event, control: controls.statefulSetController };
    const waited = await verify(judgement, () => never(other, gone, window), {
      signature: () => other.is(gone) || other.is(version(2)),
    });

    await markAvailable(scene, replacement);
    if (waited) await given('the rollout goes on once it is available', () => podsAt(scene, 2, 2));
  },
);
