import { check, eventually, expect, phase, Pod, stays } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const [longGrace, pause] = [300, 5];
const judgement = 'the new deadline is not before the second request';

const deadlineOf = ({ metadata }: Pod): number => Date.parse(metadata.deletionTimestamp ?? '') / 1000;

export default check(
  {
    id: 'pods/shorter-grace-counts-from-now',
    rule: 'A second delete with a shorter grace period counts that period from the second request.',
    reports: [kubernetesIssue(87039)],
    seconds: 10,
    knownBugs: [
      {
        breaks: judgement,
        component: 'kube-apiserver',
        measured: '1.29.4 || 1.30.3 || 1.31.4 || 1.32.2 || 1.32.3',
        read: '<1.33.0',
      },
    ],
  },
  async ({ given, verify, create }) => {
    const pod = await create(Pod, 'lingering');
    await given('a pod runs', () => eventually(pod, phase('Running')));
    await pod.delete({ gracePeriodSeconds: longGrace });
    const firstRequest = deadlineOf(pod.latest) - longGrace;
    await given('it lingers', () =>
      stays(pod, { metadata: { deletionGracePeriodSeconds: longGrace } }, { during: pause * 1000 }),
    );

    await pod.delete({ gracePeriodSeconds: 1 });

    // The first such version is ours; the kubelet's own delete, with no grace, follows it.
    const shortened = pod.seen.find(({ metadata }) => metadata.deletionGracePeriodSeconds === 1);
    await given('the grace period is shortened', () => expect(shortened).toBeDefined());
    const sinceFirst = deadlineOf(shortened ?? pod.latest) - firstRequest;
    await verify(
      judgement,
      () => expect(sinceFirst, 'seconds from the first request to the deadline').toBeGreaterThanOrEqual(pause),
      { signature: () => sinceFirst === 1 },
    );
  },
);
