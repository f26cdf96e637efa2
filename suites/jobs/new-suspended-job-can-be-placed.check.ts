import { admissionPolicy, check, expect, Job } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { kubernetesPull } from '../reports.ts';
import { jobsManagedElsewhere } from './managed-by.ts';
import { nightlyFixture } from './successors.ts';

const judgement = 'the node selector is accepted';

export default check(
  {
    id: 'jobs/new-suspended-job-can-be-placed',
    rule: 'A suspended Job that never started can be given a node selector before it has the Suspended condition.',
    reports: [kubernetesPull(139287)],
    seconds: 1,
    fixtures: [nightlyFixture],
    needs: [jobsManagedElsewhere],
    knownBugs: [{ bug: 'kubernetes#139287', breaks: judgement }],
    faults: [
      admissionPolicy('jobs/faults/placed-only-once-suspended.yaml', {
        name: 'the condition is demanded',
        breaks: judgement,
        shows: /before the Job has the Suspended condition/,
      }),
    ],
  },
  async (scene) => {
    // The Job controller leaves it alone, so it never gets the condition.
    const job = await scene.create(Job, 'nightly', { spec: { suspend: true, managedBy: 'example.com/queue' } });

    const answer = await answerTo(scene, 'the change', () =>
      job.patch({ spec: { template: { spec: { nodeSelector: { pool: 'spot' } } } } }),
    );

    await scene.verify(judgement, () => expect(answer).toEqual({ outcome: 'accepted' }), {
      signature: () => answer.status === 422 && /spec\.template[^]*field is immutable/.test(answer.message ?? ''),
    });
  },
);
