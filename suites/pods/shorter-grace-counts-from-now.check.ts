import { check, eventually, expect, phase, Pod, replay, stays } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const [longGrace, pause] = [300, 5];
const judgement = 'the new deadline is not before the second request';
const notLate = 'the new deadline is no later than the shorter period allows';

const deadlineOf = ({ metadata }: Pod): number => Date.parse(metadata.deletionTimestamp ?? '') / 1000;

export default check(
  {
    id: 'pods/shorter-grace-counts-from-now',
    rule: 'A second delete with a shorter grace period counts that period from the second request.',
    reports: [kubernetesIssue(87039)],
    seconds: 10,
    knownBugs: [{ bug: 'kubernetes#87039', breaks: judgement }],
    faults: [
      replay(Pod, {
        name: 'the first deadline stands',
        breaks: notLate,
        shows: /to be less than or equal to/,
        edit({ metadata }) {
          if (metadata.deletionGracePeriodSeconds !== 1) return;
          metadata.deletionTimestamp = new Date(
            Date.parse(metadata.deletionTimestamp ?? '') + longGrace * 1000,
          ).toISOString();
        },
      }),
    ],
  },
  async ({ given, verify, create }) => {
    const pod = await create(Pod, 'lingering');
    await given('a pod runs', () => eventually(pod, phase('Running')));
    const began = performance.now();
    await pod.delete({ gracePeriodSeconds: longGrace });
    const firstRequest = deadlineOf(pod.latest) - longGrace;
    await given('it lingers', () =>
      stays(pod, { metadata: { deletionGracePeriodSeconds: longGrace } }, { during: pause * 1000 }),
    );

    await pod.delete({ gracePeriodSeconds: 1 });
    const secondsBetweenRequests = Math.ceil((performance.now() - began) / 1000);

    // The first such version is ours; the kubelet's own delete, with no grace, follows it.
    const shortened = pod.seen.find(({ metadata }) => metadata.deletionGracePeriodSeconds === 1);
    await given('the grace period is shortened', () => expect(shortened).toBeDefined());
    const sinceFirst = deadlineOf(shortened ?? pod.latest) - firstRequest;
    await verify(
      judgement,
      () => expect(sinceFirst, 'seconds from the first request to the deadline').toBeGreaterThanOrEqual(pause),
      { signature: () => sinceFirst === 1 },
    );
    await verify(notLate, () =>
      expect(sinceFirst, 'seconds from the first request to the deadline').toBeLessThanOrEqual(
        secondsBetweenRequests + 1,
      ),
    );
  },
);
