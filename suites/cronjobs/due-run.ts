import { CronJob, eventually, expect, Job, type Scene, type Watched } from 'kube-relapse';

export const runStarts = 'it starts a Job';

const overAYear = 400 * 24 * 3_600_000;

/** Gives a yearly CronJob the status of one that has yet to start this year's run. */
export async function makeDue(cronJob: Watched<CronJob>): Promise<void> {
  const lastScheduleTime = new Date(Date.parse(cronJob.latest.metadata.creationTimestamp ?? '') - overAYear);
  await cronJob.patch({ status: { active: null, lastScheduleTime } }, { subresource: 'status' });
}

export interface Run {
  cronJob: Watched<CronJob>;
  job: Watched<Job>;
}

export async function startedRun({ given, create, watch, shortcut }: Scene): Promise<Run> {
  shortcut("The CronJob's last run is back-dated, so that the next is due at once.");
  const cronJob = await create(CronJob, 'yearly');
  await makeDue(cronJob);
  return given(runStarts, async () => {
    const { status } = await eventually(cronJob, { status: { active: [{ uid: expect.any(String) }] } });
    const job = watch(Job, status?.active?.[0]?.name ?? '');
    await eventually(job, { metadata: { name: job.name } });
    return { cronJob, job };
  });
}
