import { check } from 'kube-relapse';
import { cronJobWithAFinishedJob, jobsAreKept, verifyCascade, withACronJob } from './cascade.ts';

export default check(
  {
    id: 'garbage-collection/foreground-deletion-cascades',
    rule: 'Deleting a CronJob with the Foreground policy removes its Jobs and their pods.',
    seconds: 7,
    ...withACronJob,
    faults: [jobsAreKept],
  },
  async (scene) => {
    const lineage = await cronJobWithAFinishedJob(scene);

    await lineage.cronJob.delete({ propagationPolicy: 'Foreground' });

    await verifyCascade(scene, lineage);
  },
);
