import { check, eventually, expect, phase, Pod } from 'kube-relapse';

export default check(
  {
    id: 'widgets/status-shows-failure',
    rule: 'STATUS is Error when a container has failed.',
    reports: ['https://github.com/kubernetes/kubernetes/issues/107713'],
    seconds: 5,
    fixtures: ['widgets/objects.yaml'],
    knownBugs: [{ bug: 'kubernetes#107713', breaks: 'STATUS is Error' }],
  },
  async ({ given, verify, create }) => {
    const pod = await create(Pod, 'mixed');
    await given('it fails', () => eventually(pod, phase('Failed')));

    const status = await pod.column('STATUS').now();

    await verify('STATUS is Error', () => expect(status).toBe('Error'), { signature: () => status === 'Completed' });
  },
);
