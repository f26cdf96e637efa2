import { check } from 'kube-relapse';
import { cronJobWithAFinishedJob, jobsAreKept, verifyCascade, withACronJob } from './cascade.ts';

export default check(
  {
    id: 'garbage-collection/background-deletion-cascades',
    rule: 'Deleting a CronJob with the Background policy removes its Jobs and their pods.',
    seconds: 7,
    ...withACronJob,
    faults: [jobsAreKept],
  },
  async (scene) => {
    const lineage = await cronJobWithAFinishedJob(scene);

    await lineage.cronJob.delete({ propagationPolicy: 'Background' });

    await verifyCascade(scene, lineage);
  },
);
