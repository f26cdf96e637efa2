import { check, condition, eventually, expect, Job } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { writesJobStatus } from '../workload-status.ts';
import { jobsManagedElsewhere } from './managed-by.ts';

const judgement = 'STATUS is SuccessCriteriaMet';

export default check(
  {
    id: 'jobs/status-shows-success-criteria-met',
    rule: 'STATUS is SuccessCriteriaMet while a Job that has met its success policy waits for its other pods to stop.',
    reports: [kubernetesIssue(132786)],
    seconds: 1,
    needs: [jobsManagedElsewhere, writesJobStatus],
    knownBugs: [{ bug: 'kubernetes#132786', breaks: judgement }],
  },
  async ({ given, verify, create, shortcut }) => {
    shortcut('The Job has no pods; the check manages it, and writes the status that the Job controller would.');
    const job = await create(Job, 'leader-decides');
    const met = condition('SuccessCriteriaMet', 'True', { reason: 'SuccessPolicy' });
    const progress = { startTime: job.latest.metadata.creationTimestamp, succeeded: 1, completedIndexes: '0' };

    await job.patch({ status: { ...progress, terminating: 1, ...met.status } }, { subresource: 'status' });

    await given('the Job has met its policy', () => eventually(job, met));
    const status = await given('STATUS is read', () => job.column('STATUS').now());
    await verify(judgement, () => expect(status, 'STATUS').toBe('SuccessCriteriaMet'), {
      signature: () => status === 'Running',
    });
  },
);
