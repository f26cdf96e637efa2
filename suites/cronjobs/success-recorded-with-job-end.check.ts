import { check, condition, eventually, expect, history, Job } from 'kube-relapse';
import { reportOnPod } from '../jobs/unscheduled-pods.ts';
import { kubernetesPull } from '../reports.ts';
import { writesCronJobStatus, writesPodStatus } from '../workload-status.ts';
import { startedRun } from './due-run.ts';

const judgement = 'the same write sets lastSuccessfulTime';

export default check(
  {
    id: 'cronjobs/success-recorded-with-job-end',
    rule: 'A CronJob records a success in the status write that takes the Job off its active list.',
    reports: [kubernetesPull(122025)],
    seconds: 3,
    needs: [writesCronJobStatus, writesPodStatus],
    fixtures: ['cronjobs/yearly.yaml'],
    kinds: [Job],
    knownBugs: [{ bug: 'kubernetes#122025', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, controls, shortcut } = scene;
    shortcut('The time is lost only if the Job is removed between two status writes. The check looks for that gap.');
    const { cronJob, job } = await startedRun(scene);
    // A controller whose cache lacks the active list would take another path, and hide the bug.
    await given('the controller has seen its own write', controls.cronJobController);

    await given('its pod succeeds', () => reportOnPod(scene, job, { phase: 'Succeeded' }));

    const { status: ofJob } = await given('the Job completes', () => eventually(job, condition('Complete')));
    const recorded = await given('the CronJob takes it off its list', async () => {
      await eventually(cronJob, { status: { active: undefined } });
      const versions = await history(cronJob);
      return versions[versions.findLastIndex(({ status }) => status?.active) + 1]?.status?.lastSuccessfulTime;
    });
    await given('the Job has a completion time', () => expect(ofJob?.completionTime).toBeDefined());
    await verify(judgement, () => expect(recorded, 'lastSuccessfulTime').toBe(ofJob?.completionTime), {
      signature: () => recorded === undefined,
    });
  },
);
