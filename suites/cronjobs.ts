import {
  atLeast,
  condition,
  eventually,
  Job,
  jobFrom,
  Pod,
  state,
  type Collection,
  type CronJob,
  type KubeObject,
  type Place,
  type Watched,
} from 'kube-relapse';

/** A CronJob, and all that descends from it. */
export interface Lineage {
  cronJob: Watched<CronJob>;
  jobs: Collection<Job>;
  pods: Collection<Pod>;
}

/** Goes by name, since an orphan loses its owner and may never have had a label. */
export function lineageOf(place: Place, cronJob: Watched<CronJob>): Lineage {
  const descends = state(
    `of ${cronJob.name}`,
    ({ metadata }: KubeObject) => metadata.name?.startsWith(`${cronJob.name}-`) === true,
  );
  return { cronJob, jobs: place.all(Job, descends), pods: place.all(Pod, descends) };
}

export async function finishJobs(place: Place, lineage: Lineage, count: number): Promise<void> {
  await Promise.all(
    Array.from({ length: count }, (_, index) => place.send(jobFrom(lineage.cronJob.latest, `done${index}`))),
  );
  await untilFinished(lineage, count);
}

export async function untilFinished({ jobs, pods }: Lineage, count: number, within: number = 0): Promise<void> {
  await eventually(jobs, atLeast<Job>(count, condition('Complete')), { within });
  await eventually(pods, atLeast<Pod>(count, { status: { phase: 'Succeeded' } }));
}

/** For `stays`: every object that the collection holds now is there, and none is being deleted. */
export function intact<T extends KubeObject>(collection: Collection<T>): ReturnType<typeof state<T[]>> {
  const uids = collection.latest.map(({ metadata }) => metadata.uid);
  const alive = (objects: T[], uid?: string): boolean =>
    objects.some(({ metadata }) => metadata.uid === uid && !metadata.deletionTimestamp);
  return state(
    `all ${uids.length} there`,
    (objects: T[]) => uids.length > 0 && uids.every((uid) => alive(objects, uid)),
  );
}
