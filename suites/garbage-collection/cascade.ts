import { admissionPolicy, CronJob, empty, Job, settles, type CheckMetadata, type Scene } from 'kube-relapse';
import { finishJobs, lineageOf, type Lineage } from '../cronjobs.ts';
import { bugzilla } from '../reports.ts';

export const withACronJob = {
  reports: [bugzilla(1862453)],
  fixtures: ['garbage-collection/cronjob.yaml'],
  kinds: [Job],
} satisfies Partial<CheckMetadata>;

export function cronJobWithAFinishedJob({ given, create, place, shortcut }: Scene): Promise<Lineage> {
  shortcut("The Job is started by hand from the CronJob's template.");
  return given('a CronJob has a finished Job', async () => {
    const lineage = lineageOf(place, await create(CronJob, 'rerunner'));
    await finishJobs(place, lineage, 1);
    return lineage;
  });
}

const cascades = 'its Jobs and their pods go too';

export async function verifyCascade({ verify, controls }: Scene, { jobs, pods }: Lineage): Promise<void> {
  await verify(cascades, async () => {
    await settles(jobs, empty, { control: controls.garbageCollector });
    await settles(pods, empty, { control: controls.garbageCollector });
  });
}

export const jobsAreKept = admissionPolicy('garbage-collection/faults/jobs-undeletable.yaml', {
  name: 'the collector cannot delete Jobs',
  breaks: cascades,
  shows: /name: 'rerunner-done0'/,
});
