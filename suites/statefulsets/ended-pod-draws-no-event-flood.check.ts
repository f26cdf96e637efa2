import { atLeast, check, eventually, never, state, StatefulSet, timeouts, type Event } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { holdByFinalizer, markReady, podAt } from '../workload-pods.ts';
import { writesPodStatus } from '../workload-status.ts';

const judgement = 'it does not report the same pod again and again';

function timesReported(events: Event[]): number {
  return events.reduce((sum, { reason = '', count = 1 }) => sum + (/Recreating|Delete/.test(reason) ? count : 0), 0);
}

const flood = state(
  'more than two events about deleting or recreating',
  (events: Event[]) => timesReported(events) > 2,
  timesReported,
);

export default check(
  {
    id: 'statefulsets/ended-pod-draws-no-event-flood',
    rule: 'A StatefulSet waits quietly for a deleted pod that has ended to go.',
    reports: [kubernetesIssue(122709)],
    seconds: 5,
    needs: [writesPodStatus],
    fixtures: ['statefulsets/db.yaml'],
    knownBugs: [{ bug: 'kubernetes#122709', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, events, shortcut } = scene;
    const set = await create(StatefulSet, 'db');
    const pod = await given('it has a pod', () => podAt(scene, 1));
    await given('its events arrive', () => eventually(events(set, 'SuccessfulCreate'), [{}]));
    await markReady(scene, pod);
    await given('the pod is ready', () => eventually(set, { status: { readyReplicas: 1 } }));

    shortcut('A finalizer draws out the moment between the end of the pod and its removal.');
    await holdByFinalizer(scene, pod);
    await pod.delete();
    await pod.patch({ status: { phase: 'Failed' } }, { subresource: 'status' });

    await given('the controller has seen it end', () => eventually(set, { status: { readyReplicas: undefined } }));
    // The controller's events go out through one queue, which can lag. A later one shows that none is still to come.
    const control = async (): Promise<unknown> => {
      const witness = await create(StatefulSet, 'db', { metadata: { name: 'witness' } });
      return eventually(events(witness, 'SuccessfulCreate'), atLeast<Event>(1));
    };
    await verify(judgement, () => never(events(set), flood, { during: timeouts.event, control }), {
      signature: () => events(set).is(atLeast<Event>(1, { reason: 'RecreatingFailedPod' })),
    });
  },
);
