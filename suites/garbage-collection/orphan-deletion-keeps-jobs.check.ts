import { check, eventually, fault, gone, Job, stays } from 'kube-relapse';
import { intact } from '../cronjobs.ts';
import { cronJobWithAFinishedJob, withACronJob } from './cascade.ts';

const judgement = 'its Jobs and their pods stay';

export default check(
  {
    id: 'garbage-collection/orphan-deletion-keeps-jobs',
    rule: 'Deleting a CronJob with the Orphan policy leaves its Jobs and their pods.',
    seconds: 9,
    ...withACronJob,
    faults: [
      fault({
        name: 'the orphans are collected',
        breaks: judgement,
        shows: /should be still all 1 there/,
        after: 'the CronJob is gone',
        inject: ({ watch }) => watch(Job, 'rerunner-done0').delete(),
      }),
    ],
  },
  async (scene) => {
    const { given, verify, controls } = scene;
    const { cronJob, jobs, pods } = await cronJobWithAFinishedJob(scene);
    const [allJobs, allPods] = [intact(jobs), intact(pods)];

    await cronJob.delete({ propagationPolicy: 'Orphan' });

    await given('the CronJob is gone', () => eventually(cronJob, gone));
    await verify(judgement, async () => {
      await stays(jobs, allJobs, { control: controls.garbageCollector });
      await stays(pods, allPods);
    });
  },
);
