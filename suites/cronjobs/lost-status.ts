import { eventually, gone, type Scene } from 'kube-relapse';
import { makeDue, type Run } from './due-run.ts';

export const runIsListed = "the CronJob lists this run's Job as active";

/** Takes back the status write that recorded the run, as if it had failed, and judges whether it is made again. */
export async function verifyRunIsListedAgain(
  { verify, events, controls, shortcut }: Scene,
  { cronJob, job }: Run,
): Promise<void> {
  shortcut('The check undoes the status write that, in the report, failed.');
  await makeDue(cronJob);

  const listed = { status: { active: [{ name: job.name }] } };
  await verify(runIsListed, () => eventually(cronJob, listed, { control: controls.cronJobController }), {
    // The controller sees the Job, and calls it unexpected at every retry.
    signature: () => !cronJob.is(listed) && !job.is(gone) && events(cronJob, 'UnexpectedJob').latest.length > 0,
  });
}
