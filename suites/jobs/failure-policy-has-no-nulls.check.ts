import { check, expect, Job } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'the rules come back as they were sent';

export default check(
  {
    id: 'jobs/failure-policy-has-no-nulls',
    rule: "The optional fields that a Job's pod failure policy leaves out are not served as null.",
    reports: [kubernetesIssue(126040)],
    seconds: 1,
    knownBugs: [{ bug: 'kubernetes#126040', breaks: judgement }],
  },
  async ({ given, verify, send, manifest, shortcut }) => {
    shortcut('The report met the nulls in a JobSet. The API server writes a Job with the same Go types.');
    const job = manifest(Job, 'choosy');

    const { spec } = await given('the Job is accepted', () => send(job, { dryRun: true }));

    const rules = spec?.podFailurePolicy?.rules;
    await verify(judgement, () => expect(rules, "the policy's rules").toEqual(job.spec?.podFailurePolicy?.rules), {
      signature: () => rules?.[0]?.onExitCodes === null,
    });
  },
);
