import { check, eventually, matches, StatefulSet } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { anHour, markReady, podAt } from '../workload-pods.ts';
import { writesPodStatus } from '../workload-status.ts';

const judgement = 'the pod is counted as available';
const onlyReady = { status: { readyReplicas: 1, availableReplicas: 0 } };

/** Time for the controller to come to rest first, since any later look at the pod would count it. */
const secondsLeft = 12;
const leastMsAtRest = 2000;
const within = (secondsLeft + 10) * 1000;

export default check(
  {
    id: 'statefulsets/pod-counted-available-on-time',
    rule: 'A StatefulSet counts a pod as available once it has been Ready for minReadySeconds, however late it heard of that.',
    reports: [kubernetesPull(135428)],
    seconds: 24,
    needs: [writesPodStatus],
    fixtures: ['statefulsets/db.yaml'],
    knownBugs: [{ bug: 'kubernetes#135428', breaks: judgement, race: true }],
  },
  async (scene) => {
    const { given, verify, create, cluster, controls } = scene;
    const set = await create(StatefulSet, 'db', { spec: { minReadySeconds: anHour } });
    const pod = await given('it has a pod', () => podAt(scene, 1));

    const createdAt = Date.parse(pod.latest.metadata.creationTimestamp ?? '');
    const dueAtAge = Math.round((cluster.client.now() - createdAt) / 1000) + secondsLeft;
    await markReady(scene, pod, anHour - dueAtAge);

    await given('the controller sees it Ready, with moments left to wait', () => eventually(set, onlyReady));
    await given('it has gone on to other work', controls.statefulSetController);
    const wasAtRest = set.is(onlyReady) && createdAt + dueAtAge * 1000 - cluster.client.now() >= leastMsAtRest;
    const available = { status: { availableReplicas: 1 } };
    await verify(judgement, () => eventually(set, available, { within, control: controls.statefulSetController }), {
      signature: ({ value }) => matches(value as StatefulSet, onlyReady),
      raceWasRun: () => wasAtRest,
    });
  },
);
