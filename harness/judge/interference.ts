import { isContention } from '../kube/contention.ts';
import { isStatus } from '../kube/errors.ts';
import { Event, Pod } from '../kube/kinds.ts';
import type { KubeObject } from '../kube/objects.ts';
import { laneOf, Recorder } from '../observe/recorder.ts';
import { RECORDING_TIMINGS, type Change } from '../observe/recording.ts';
import { empty, gone } from '../observe/states.ts';
import { objectsOf } from '../observe/subject.ts';
import { timeouts } from '../observe/timeouts.ts';
import { Activity } from './activity.ts';
import { fieldsOf, pathText } from './fields.ts';
import { Inconclusive } from './outcomes.ts';
import { isAbsence } from './presence.ts';
import { outsiderIn } from './refusers.ts';

/** These name each pod that they delete in an event. Of any other controller, nothing can be told. */
const talkativeOwners = new Set(['Job', 'ReplicaSet', 'StatefulSet', 'DaemonSet', 'ReplicationController']);

/** client-go sends this many events about one object, and then drops most. */
const eventBurst = 25;

/** One pod, as the record has it. */
interface Life {
  changes: Change<Pod>[];
  first: Change<Pod>;
  last: Change<Pod>;
  /** If an earlier pod had its name. */
  namesakeEndedAt?: number;
}

/** What somebody else did to a pod that the check rests on: one in its own namespace, or one of its subjects'. */
export async function interference(
  recorder: Recorder,
  activity: Activity,
  judgedReason?: string,
): Promise<string | undefined> {
  const watched = new Set([...activity.subjects].flatMap(objectsOf).map(({ metadata }) => metadata.uid));
  const matters = ({ metadata: { namespace, uid, ownerReferences = [] } }: Pod): boolean =>
    recorder.owns(namespace) || watched.has(uid) || ownerReferences.some((owner) => watched.has(owner.uid));

  for (const recording of recorder.recordingsOf(Pod)) {
    if (!recording.changes.some(({ object }) => matters(object))) continue;
    if (!(await recording.compare()).keptUp) await recording.catchUp();
    const lives = new Map<string | undefined, Change<Pod>[]>();
    for (const change of recording.changes) {
      const { uid } = change.object.metadata;
      lives.set(uid, [...(lives.get(uid) ?? []), change]);
    }
    const ends = new Map<string, number>();
    for (const changes of lives.values()) {
      const [first, last] = [changes[0], changes.at(-1)] as [Change<Pod>, Change<Pod>];
      const name = `${last.object.metadata.namespace}/${last.object.metadata.name}`;
      const life = { changes, first, last, namesakeEndedAt: ends.get(name) };
      ends.set(name, last.at);
      const deed =
        changes.some(({ object }) => matters(object)) && (await doneTo(life, recorder, activity, judgedReason));
      if (deed) return `${laneOf(last.object)} ${deed}`;
    }
  }
  return undefined;
}

async function doneTo(
  life: Life,
  recorder: Recorder,
  activity: Activity,
  judgedReason?: string,
): Promise<string | undefined> {
  const { changes, first, last, namesakeEndedAt = 0 } = life;
  const { object: pod } = last;
  // A request that was sent before the pod existed removed another one.
  const removals = activity
    .removalsOf(pod)
    .filter(({ name, at }) => at >= (name ? namesakeEndedAt : first.at - RECORDING_TIMINGS.lagMs));
  if (removals.length > 0) {
    const forced = wasCutShort(life) && !removals.some(({ force }) => force);
    return forced ? 'was removed by force by somebody else, before its kubelet had stopped it' : undefined;
  }
  if (!judgedReason && activity.expectedToEnd.has(pod.metadata.uid)) return undefined;
  const deletion = changes.find(({ type, object }) => type === 'deleted' || object.metadata.deletionTimestamp);
  const wasLeftToItsNode = !deletion || deletion.object.status?.reason;
  if (!judgedReason && activity.expectedToFail.has(pod.metadata.uid) && wasLeftToItsNode) return undefined;

  const disruption = pod.status?.conditions?.find(
    ({ type, status }) => type === 'DisruptionTarget' && status === 'True',
  );
  if (judgedReason && [disruption?.reason, pod.status?.reason].includes(judgedReason)) return undefined;
  if (disruption?.reason === 'PreemptionByScheduler' && activity.created.some(hasPriority)) return undefined;
  if (disruption) return `was evicted (${disruption.reason}: ${disruption.message})`;
  const { phase, reason, message } = pod.status ?? {};
  if (phase === 'Failed' && reason && reason !== 'DeadlineExceeded')
    return `was ended by its node (${reason}: ${message})`;

  if (!deletion) return undefined;
  if (!(await isOwnersDoing(life, deletion, recorder))) return 'was deleted by somebody else';
  activity.expectedToEnd.add(pod.metadata.uid);
  return undefined;
}

/** A kubelet gives a pod its final phase before it lets it go. */
function wasCutShort({ changes, last: { type, object, version } }: Life): boolean {
  const hadGrace = changes.some((change) => change.object.metadata.deletionGracePeriodSeconds);
  return type === 'deleted' && version !== undefined && hadGrace && object.status?.phase === 'Running';
}

function hasPriority(manifest: KubeObject): boolean {
  return JSON.stringify(manifest).includes('"priorityClassName"');
}

async function isOwnersDoing(life: Life, { object: pod, at }: Change<Pod>, recorder: Recorder): Promise<boolean> {
  const { namespace, ownerReferences: [owner] = [] } = pod.metadata;
  if (!owner) return false;
  if (owner.controller && !talkativeOwners.has(owner.kind)) return true;
  const wasOfNamesake = (eventTime = ''): boolean =>
    life.namesakeEndedAt !== undefined && Date.parse(eventTime) < Date.parse(pod.metadata.creationTimestamp ?? '');
  const wasOwnedUpTo = (): boolean => {
    const events = recorder.current(Event).filter(({ involvedObject }) => involvedObject.uid === owner.uid);
    const deletions = events.flatMap(({ reason, message = '', lastTimestamp }) =>
      reason === 'SuccessfulDelete' && !wasOfNamesake(lastTimestamp) ? [message] : [],
    );
    return (
      deletions.some(
        (message) => message.split(' ').includes(pod.metadata.name ?? '') || message.startsWith('(combined'),
      ) || events.reduce((sum, { count = 1 }) => sum + count, 0) >= eventBurst
    );
  };
  if (wasOwnedUpTo()) return true;

  const living = await recorder.reader.find({ kind: owner, namespace, name: owner.name }).catch((error: unknown) => {
    if (!isStatus(error, 403)) throw error;
  });
  if (living?.metadata.uid !== owner.uid || living.metadata.deletionTimestamp) return true;
  const events = recorder.recordingOf({ kind: Event, namespace });
  if (!events) return true;
  const timeLeft = (): number => at + timeouts.event - Date.now();
  while (!wasOwnedUpTo() && timeLeft() > 0) await recorder.nextChange(timeLeft());
  if (!wasOwnedUpTo()) await events.catchUp();
  return wasOwnedUpTo();
}

/** A controller that was stopped by somebody else's webhook, policy or quota has not broken any rule. */
export function obstruction(recorder: Recorder, activity: Activity): Inconclusive | undefined {
  for (const { metadata, reason = '', message = '', involvedObject } of recorder.current(Event)) {
    const refuser =
      reason.startsWith('Failed') &&
      !isContention(message) &&
      recorder.owns(metadata.namespace) &&
      outsiderIn(message, activity.created);
    const lane = `${involvedObject.kind}/${involvedObject.name}`;
    if (refuser)
      return new Inconclusive(`${refuser.title} stood in the way of ${lane}: "${message}"`, refuser.nextStep);
  }
  return undefined;
}

/** Where the activity keeps pods for which this state was awaited, if it is one of their ends. */
export function endAskedFor(wanted: unknown, arrived: unknown[]): 'expectedToEnd' | 'expectedToFail' | undefined {
  if (wanted === gone || wanted === empty || arrived.some(isAbsence)) return 'expectedToEnd';
  const fields = fieldsOf(wanted, arrived);
  if (fields.some(({ path, value }) => pathText(path) === 'metadata.deletionTimestamp' || value === 'DisruptionTarget'))
    return 'expectedToEnd';
  return fields.some(({ path }) => pathText(path) === 'status.reason') ? 'expectedToFail' : undefined;
}
