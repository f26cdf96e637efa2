import { check, eventually, expect, phase, Pod } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

export default check(
  {
    id: 'pods/finished-pod-not-shown-terminating',
    rule: 'A finished pod that a finalizer holds after deletion is still listed as Completed.',
    reports: [kubernetesIssue(120207)],
    seconds: 4,
    knownBugs: [{ bug: 'kubernetes#120207', breaks: 'STATUS is Completed' }],
  },
  async ({ given, verify, create }) => {
    const pod = await create(Pod, 'finished');
    await given('a pod with a finalizer succeeds', () => eventually(pod, phase('Succeeded')));

    await pod.delete();

    await given('the finalizer holds it', () =>
      eventually(pod, { metadata: { deletionTimestamp: expect.any(String) } }),
    );
    const status = await pod.column('STATUS').now();
    await verify('STATUS is Completed', () => expect(status, 'STATUS').toEqual('Completed'), {
      signature: () => status === 'Terminating',
    });
  },
);
