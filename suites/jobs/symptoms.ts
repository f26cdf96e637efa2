import { Job, Pod, secondsSince, symptom } from 'kube-relapse';

/** The Job controller acts within a second or two. This leaves room for a busy one, and for clocks that differ. */
const overdueSeconds = 30;

function has({ status }: Job, type: string): boolean {
  return status?.conditions?.some((condition) => condition.type === type && condition.status === 'True') === true;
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
    suspect: (job) => job.spec?.suspend === false && has(job, 'Suspended'),
    async confirm(jobs, reader) {
      // One that was resumed a moment ago looks the same.
      await new Promise((resolve) => setTimeout(resolve, 5000));
      const stale = [];
      for (const suspect of jobs) {
        const job = await reader.find({ ...suspect.object, kind: Job });
        if (job?.spec?.suspend === false && has(job, 'Suspended') && !has(job, 'Complete') && !has(job, 'Failed'))
          stale.push(suspect);
      }
      return stale;
    },
  }),
  symptom({
    bug: 'kubernetes#132144',
    shows: 'it is suspended with nothing to do, and is not Complete',
    kind: Job,
    suspect: (job) =>
      job.spec?.suspend === true &&
      job.spec.completions === 0 &&
      (job.spec.managedBy ?? 'kubernetes.io/job-controller') === 'kubernetes.io/job-controller' &&
      secondsSince(job.metadata.creationTimestamp) > overdueSeconds &&
      !has(job, 'Complete'),
  }),
];
