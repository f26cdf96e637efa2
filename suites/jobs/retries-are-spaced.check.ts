import { atLeast, check, eventually, expect, Job, phase, Pod } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { endingLater, secondsBetween } from './retries.ts';

const judgement = 'the retries wait 10 s and then 20 s';

export default check(
  {
    id: 'jobs/retries-are-spaced',
    rule: 'A Job waits longer before each retry of a pod in which one container failed.',
    reports: [kubernetesIssue(107713)],
    seconds: 48,
    fixtures: ['jobs/mixed-results.yaml'],
    faults: [
      // An hour, so that no lag of a busy kubelet makes up for it.
      endingLater(3600, {
        name: 'the retries do not wait',
        breaks: judgement,
        shows: /seconds before the first retry/,
      }),
    ],
  },
  async ({ given, verify, create, all }) => {
    const pods = all(Pod);

    await create(Job, 'my-pod', { spec: { backoffLimit: 2 } });

    await given('two pods fail', () => eventually(pods, atLeast<Pod>(2, phase('Failed'))));
    await given('a third is created', () => eventually(pods, atLeast<Pod>(3)));
    const [first, second, third] = pods.everyMember as [Pod, Pod, Pod];
    // Timestamps are whole seconds, so a wait may look one short.
    await verify(judgement, () => {
      expect(secondsBetween(first, second), 'seconds before the first retry').toBeGreaterThanOrEqual(9);
      expect(secondsBetween(second, third), 'seconds before the second retry').toBeGreaterThanOrEqual(19);
    });
  },
);
