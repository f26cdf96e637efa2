import { check, ConfigMap, eventually, gone, never, ownerReference, Pod, state, timeouts } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';

const judgement = 'the finalizer holds the pod';

const released = state(
  'without the tracking finalizer',
  ({ metadata }: Pod) => !metadata.finalizers?.includes('batch.kubernetes.io/job-tracking'),
);

export default check(
  {
    id: 'jobs/foreign-pod-keeps-finalizer',
    rule: 'The Job controller leaves the tracking finalizer on a pod that another kind of object controls.',
    reports: [kubernetesPull(124798)],
    seconds: 5,
    knownBugs: [{ bug: 'kubernetes#124798', breaks: judgement }],
  },
  async ({ given, verify, create, shortcut }) => {
    shortcut('A ConfigMap stands in for the custom resource that controls the pod.');
    const owner = await create(ConfigMap, 'owner');
    const pod = await create(Pod, 'tracked', { metadata: { ownerReferences: [ownerReference(owner)] } });

    await pod.delete();

    // The same queue of the Job controller is right to release a pod that has no owner.
    const control = async (): Promise<Pod> =>
      eventually(await create(Pod, 'tracked', { metadata: { name: 'orphan' } }), released);
    const held = await verify(judgement, () => never(pod, gone, { during: timeouts.event, control }), {
      signature: () => pod.is(gone),
    });
    if (!held) return;

    await pod.patch({ metadata: { finalizers: null } });
    await given('nothing else held it', () => eventually(pod, gone));
  },
);
