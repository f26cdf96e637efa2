import { CronJob, exposure, Job, Pod, secondsSince, symptom } from 'kube-relapse';
import { stillSo } from '../still-so.ts';

/** The Job controller acts within a second or two. This leaves room for a busy one, and for clocks that differ. */
const overdueSeconds = 30;

function has({ status }: Job, type: string): boolean {
  return status?.conditions?.some((condition) => condition.type === type && condition.status === 'True') === true;
}

function isStillSuspended(job: Job): boolean {
  return job.spec?.suspend === false && has(job, 'Suspended') && !has(job, 'Complete') && !has(job, 'Failed');
}

function isSuspendedAndEmpty(spec: Job['spec']): boolean {
  const isOwn = (spec?.managedBy ?? 'kubernetes.io/job-controller') === 'kubernetes.io/job-controller';
  return spec?.suspend === true && spec.completions === 0 && isOwn;
}

/** A test of Jobs, and of the CronJobs that make them. */
function ofJobs(bug: string, shows: string, suspect: (spec: Job['spec']) => boolean): ReturnType<typeof exposure> {
  return exposure<Job | CronJob, boolean, unknown>({
    bug,
    shows,
    kind: [Job, CronJob],
    suspect: ({ spec }) => suspect(spec && 'jobTemplate' in spec ? spec.jobTemplate.spec : spec),
  });
}

export default [
  symptom({
    bug: 'kubernetes#139428',
    shows: "it was deleted and has ended, and its Job's finalizer still holds it",
    kind: Pod,
    suspect: ({ metadata, status }) =>
      secondsSince(metadata.deletionTimestamp) > overdueSeconds &&
      ['Succeeded', 'Failed'].includes(status?.phase ?? '') &&
      metadata.finalizers?.includes('batch.kubernetes.io/job-tracking'),
  }),
  symptom({
    bug: 'kubernetes#134521',
    shows: 'it was resumed, and still has the condition Suspended',
    kind: Job,
    suspect: isStillSuspended,
    async confirm(jobs, reader) {
      // One that was resumed a moment ago looks the same.
      await new Promise((resolve) => setTimeout(resolve, 5000));
      return stillSo(jobs, reader, Job, isStillSuspended);
    },
  }),
  symptom({
    bug: 'kubernetes#132144',
    shows: 'it is suspended with nothing to do, and is not Complete',
    kind: Job,
    suspect: (job) =>
      isSuspendedAndEmpty(job.spec) &&
      secondsSince(job.metadata.creationTimestamp) > overdueSeconds &&
      !has(job, 'Complete'),
  }),
  ofJobs('kubernetes#132144', 'it is suspended, with zero completions', isSuspendedAndEmpty),
  ofJobs(
    'kubernetes#139428',
    'it runs pods in parallel, and retries them after a delay',
    (spec) => (spec?.parallelism ?? 1) > 1 && spec?.completions !== 1 && spec?.backoffLimit !== 0,
  ),
];
