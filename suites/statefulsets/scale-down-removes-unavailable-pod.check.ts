import { check, eventually, gone, phase, Pod, StatefulSet } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { anHour, markAvailable, markReady, podAt, podsAt } from '../workload-pods.ts';
import { writesPodStatus } from '../workload-status.ts';

const judgement = 'the surplus pod is removed';

const oneWaiting = { status: { readyReplicas: 2, availableReplicas: 1 } };

export default check(
  {
    id: 'statefulsets/scale-down-removes-unavailable-pod',
    rule: 'An OrderedReady StatefulSet that is scaled down removes a pod that is Ready but not yet available.',
    reports: [kubernetesIssue(119234), kubernetesIssue(123918)],
    seconds: 3,
    needs: [writesPodStatus],
    fixtures: ['statefulsets/db.yaml'],
    knownBugs: [{ bug: 'kubernetes#119234', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, watch, controls } = scene;
    const spec = { replicas: 2, podManagementPolicy: 'OrderedReady', minReadySeconds: anHour };
    const set = await create(StatefulSet, 'db', { spec });
    await given('its first pod is available', async () => markAvailable(scene, await podAt(scene, 1)));
    await given('it makes a second', () => podsAt(scene, 1, 2));
    const surplus = watch(Pod, 'db-1');
    await markReady(scene, surplus);
    await given('that one is Ready, but not available', () => eventually(set, oneWaiting));

    await set.patch({ spec: { replicas: 1 } });

    await given('the controller has seen the change', () => eventually(set, { status: { observedGeneration: 2 } }));
    await verify(judgement, () => eventually(surplus, gone, { control: controls.statefulSetController }), {
      judgesDisruption: 'SuccessfulDelete',
      signature: () =>
        surplus.is({ metadata: { deletionTimestamp: undefined }, ...phase('Running') }) && set.is(oneWaiting),
    });
  },
);
