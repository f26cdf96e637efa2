import { admissionPolicy, attempt, check, eventually, expect, phase, Pod, ResourceQuota, settles } from 'kube-relapse';

export default check(
  {
    id: 'quota/completed-pod-not-counted',
    rule: 'A ResourceQuota stops counting a pod that has Completed.',
    reports: ['https://kubernetes.io/docs/concepts/policy/resource-quotas/'],
    seconds: 6,
    faults: [
      admissionPolicy('quota/faults/usage-never-falls.yaml', {
        name: "a quota's usage cannot fall",
        breaks: 'the quota stops counting it',
        shows: /pods: '1'/,
      }),
    ],
  },
  async ({ given, verify, create, send, manifest, read, controls }) => {
    const quota = await create(ResourceQuota, 'one-pod');
    await given('the quota is counting', () => eventually(quota, { status: { used: { pods: '0' } } }));
    const pod = await create(Pod, 'worker');
    await given('a pod runs', () => eventually(pod, phase('Running')));
    const another = manifest(Pod, 'worker', { metadata: { name: 'another' } });
    const creation = read('creating another pod', () => attempt(() => send(another, { dryRun: true })));
    await given('it fills the quota', () => eventually(quota, { status: { used: { pods: '1' } } }));
    await given('another is refused', () =>
      eventually(creation, { message: expect.stringContaining('exceeded quota: one-pod,') }),
    );

    await pod.exec(['touch', '/signals/finish']);
    await given('it completes', () => eventually(pod, phase('Succeeded')));

    await verify('the quota stops counting it', () =>
      settles(quota, { status: { used: { pods: '0' } } }, { control: controls.quotaController }),
    );
  },
);
