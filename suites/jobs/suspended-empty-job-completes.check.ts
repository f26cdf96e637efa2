import { check, condition, eventually, Job } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

export default check(
  {
    id: 'jobs/suspended-empty-job-completes',
    rule: 'A suspended Job with no completions to make is Complete at once.',
    reports: [kubernetesIssue(132144)],
    seconds: 2,
    knownBugs: [{ bug: 'kubernetes#132144', breaks: 'the Job completes' }],
  },
  async ({ verify, create, controls }) => {
    const job = await create(Job, 'empty');

    // The control is this Job's twin, not suspended.
    await verify(
      'the Job completes',
      () => eventually(job, condition('Complete'), { control: controls.jobController }),
      { signature: () => job.is(condition('SuccessCriteriaMet')) },
    );
  },
);
