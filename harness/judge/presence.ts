import { setTimeout as sleep } from 'node:timers/promises';
import { Site } from '../base/site.ts';
import type { Event } from '../kube/kinds.ts';
import type { KubeObject } from '../kube/objects.ts';
import { laneOf, Recorder } from '../observe/recorder.ts';
import { isPlainObject, matches, type Pattern } from '../observe/states.ts';
import { Collection, objectsOf, RecordedSubject, Subject } from '../observe/subject.ts';
import { timeouts } from '../observe/timeouts.ts';
import { Activity } from './activity.ts';
import { nextSteps } from './next-steps.ts';
import { Mistake } from './outcomes.ts';
import { refuseGaps } from './reads.ts';
import type { Arrival } from './step-context.ts';

/** Nothing happens to what is not there, so a claim about a subject that matched nothing says nothing. */
export function requireSeen<T>(subject: Subject<T>, site: Site): void {
  if (!(subject instanceof Collection)) {
    if (subject.samples().length === 0)
      throw new Mistake(site, `${subject.label} was never seen; check its name`, nextSteps.likelyMistake);
  } else if (objectsOf(subject).length === 0 && !selectsSomethingReal(subject as Collection<KubeObject>)) {
    throw new Mistake(
      site,
      `${subject.label} never had a member; check the filter, or let a control show it matching`,
      nextSteps.likelyMistake,
    );
  }
}

/** "No Failed pod" and "no event about this pod" are rightly empty. What a filter says of identity has to be real. */
function selectsSomethingReal({ filter, recorder, recording }: Collection<KubeObject>): boolean {
  if (filter === undefined) return true;
  if (!isPlainObject(filter)) return false;
  const { metadata: { name, generateName, labels, annotations, ownerReferences } = {}, involvedObject } =
    filter as Partial<Event>;
  const identity = JSON.parse(
    JSON.stringify({ metadata: { name, generateName, labels, annotations, ownerReferences }, involvedObject }),
  ) as Pattern<KubeObject>;
  if (![name, generateName, labels, annotations, ownerReferences, involvedObject].some(Boolean)) return true;
  if (recording.changes.some(({ object }) => matches(object, identity))) return true;

  const parents = [
    involvedObject?.name,
    ...(ownerReferences ?? []).map((owner) => owner.name),
    ...Object.entries(labels ?? {}).flatMap(([key, value]) => (key.endsWith('-name') ? [value] : [])),
  ];
  const recorded = recorder.recordings.flatMap(({ changes }) => changes.map(({ object }) => object.metadata.name));
  return parents.some((parent) => parent !== undefined && recorded.includes(parent));
}

/** Whether a control waited on a sibling of the subject, and got there what the claim would have tripped on. */
export function detectorFired<T>(subject: Subject<T>, breaks: (value: T) => boolean, arrivals: Arrival[]): boolean {
  const isFiltered = (one: unknown): boolean => one instanceof Collection && one.filter !== undefined;
  return arrivals.some(
    ({ subject: sibling, value }) =>
      sibling instanceof RecordedSubject &&
      subject instanceof RecordedSubject &&
      sibling.recording === subject.recording &&
      sibling.constructor === subject.constructor &&
      isFiltered(sibling) === isFiltered(subject) &&
      breaks(value as T),
  );
}

export function isAbsence(sample: unknown): boolean {
  return sample === undefined || (Array.isArray(sample) && sample.length === 0);
}

/**
 * `eventually` takes any moment of absence, so the judge looks a little longer. A replacement that a living owner or
 * the check itself makes is another object, and no comeback.
 */
export async function refuseComeback<T>(
  subject: Subject<T>,
  went: { index: number; at: number; writes: number },
  activity: Activity,
  site: Site,
): Promise<void> {
  await sleep(Math.max(0, went.at + timeouts.comeback - Date.now()));
  await subject.catchUp();
  refuseGaps(subject, went.at, site);
  const later = subject
    .samples()
    .slice(went.index + 1)
    .flatMap((sample) => (sample ?? []) as KubeObject[]);
  const remade = activity.writes.slice(went.writes).flatMap(({ manifest }) => (manifest ? [laneOf(manifest)] : []));
  const back = later.find(
    (object) => !hasLivingOwner(object, subject.recorder, activity) && !remade.includes(laneOf(object)),
  );
  if (!back) return;
  throw new Mistake(
    site,
    `${laneOf(back)} came straight back after ${subject.label} went; to judge that it stays away, use settles`,
    nextSteps.likelyMistake,
  );
}

function hasLivingOwner({ metadata }: KubeObject, recorder: Recorder, activity: Activity): boolean {
  const owner = metadata.ownerReferences?.find(({ controller }) => controller);
  if (!owner || activity.removalsOf({ kind: owner.kind, metadata: { name: owner.name } }).length > 0) return false;
  return !recorder.recordings.some(({ changes }) =>
    changes.some(
      ({ type, object }) =>
        object.metadata.uid === owner.uid && (type === 'deleted' || object.metadata.deletionTimestamp),
    ),
  );
}
