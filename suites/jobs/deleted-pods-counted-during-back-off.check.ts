import { atLeast, check, eventually, expect, Job, Pod } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'the Job counts them as failed';

const held = { metadata: { deletionTimestamp: expect.any(String), finalizers: ['batch.kubernetes.io/job-tracking'] } };

export default check(
  {
    id: 'jobs/deleted-pods-counted-during-back-off',
    rule: 'A Job releases and counts its deleted pods even while it waits out a retry delay.',
    reports: [kubernetesIssue(139428)],
    seconds: 24,
    knownBugs: [{ bug: 'kubernetes#139428', breaks: judgement }],
  },
  async ({ given, verify, create, all, watch, controls }) => {
    const pods = all(Pod);
    const job = await create(Job, 'four');
    await given('four pods are ready', () => eventually(job, { status: { ready: 4 } }));
    const [, ...three] = await given('all four are in the record', () => eventually(pods, atLeast<Pod>(4)));

    await Promise.all(three.map(({ metadata }) => watch(Pod, metadata.name ?? '').delete()));

    // A pod is counted only once its finalizer is off. The bug clears by itself after 40 s, so a longer window would pass.
    await verify(judgement, () => eventually(job, { status: { failed: 3 } }, { control: controls.jobController }), {
      signature: () => pods.is(atLeast<Pod>(1, held)),
    });
  },
);
