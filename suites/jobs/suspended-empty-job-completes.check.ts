import { check, condition, eventually, Job, replay } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

export default check(
  {
    id: 'jobs/suspended-empty-job-completes',
    rule: 'A suspended Job with no completions to make is Complete at once.',
    reports: [kubernetesIssue(132144)],
    seconds: 2,
    knownBugs: [
      {
        bug: 'kubernetes#132144',
        breaks: 'the Job completes',
        lookalike: replay(Job, {
          name: 'the Job gets no condition at all',
          breaks: 'the Job completes',
          shows: /Complete/,
          edit({ spec, status }) {
            if (spec?.suspend) delete status?.conditions;
          },
        }),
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
