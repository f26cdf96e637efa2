import { check, eventually, Job } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { writesCronJobStatus } from '../workload-status.ts';
import { startedRun } from './due-run.ts';
import { verifyRunIsListedAgain } from './lost-status.ts';

export default check(
  {
    id: 'cronjobs/unrecorded-missing-job-started',
    rule: 'A CronJob that has neither a record of a due run nor its Job starts the Job, and lists it as active.',
    reports: [kubernetesPull(136920)],
    seconds: 2,
    needs: [writesCronJobStatus],
    fixtures: ['cronjobs/yearly.yaml'],
    kinds: [Job],
  },
  async (scene) => {
    const run = await startedRun(scene);

    await run.job.delete();

    await scene.given('the CronJob misses it', () => eventually(run.cronJob, { status: { active: undefined } }));
    await verifyRunIsListedAgain(scene, run);
  },
);
