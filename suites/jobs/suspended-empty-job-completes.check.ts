import { check, condition, eventually, Job } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

export default check(
  {
    id: 'jobs/suspended-empty-job-completes',
    rule: 'A suspended Job with no completions to make is Complete at once.',
    reports: [kubernetesIssue(132144)],
    seconds: 2,
    knownBugs: [
      {
        breaks: 'the Job completes',
        component: 'kube-controller-manager',
        measured: '1.32.2 || 1.32.3',
        read: '>=1.32.0 <1.32.7 || >=1.33.0 <1.33.3',
      },
    ],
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
