import { check, CronJob, fault, Job } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { writesCronJobStatus } from '../workload-status.ts';
import { runStarts, startedRun } from './due-run.ts';
import { runIsListed, verifyRunIsListedAgain } from './lost-status.ts';

export default check(
  {
    id: 'cronjobs/unrecorded-job-adopted',
    rule: 'A CronJob that started a Job and failed to record it finds the Job, and lists it as active.',
    reports: [kubernetesPull(136920)],
    seconds: 17,
    needs: [writesCronJobStatus],
    fixtures: ['cronjobs/yearly.yaml'],
    kinds: [Job],
    knownBugs: [
      {
        bug: 'kubernetes#136920',
        breaks: runIsListed,
        twin: 'cronjobs/unrecorded-missing-job-started',
        lookalike: fault({
          name: 'the Job is gone, and no other is started',
          breaks: runIsListed,
          shows: /active: undefined/,
          after: runStarts,
          async inject({ watch }) {
            const { status } = await watch(CronJob, 'yearly').patch({ spec: { suspend: true } });
            await watch(Job, status?.active?.[0]?.name ?? '').delete();
          },
        }),
      },
    ],
  },
  async (scene) => verifyRunIsListedAgain(scene, await startedRun(scene)),
);
