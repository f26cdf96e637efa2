import { Site } from '../base/site.ts';
import type { Event, Pod } from '../kube/kinds.ts';
import type { KubeObject } from '../kube/objects.ts';
import type { Mark, Timeline } from '../results/schema.ts';
import { laneOf, type Recorder } from './recorder.ts';

export interface Step {
  type: 'given' | 'verify';
  name: string;
  site: Site;
  from: number;
  to?: number;
  held: boolean;
}

/** Every pod has these, and its states already tell the same story. */
const routineEvents = new Set(['Scheduled', 'Pulling', 'Pulled', 'Created', 'Started', 'AddedInterface']);
const longestText = 240;

/** The record, boiled down to what changed in each object and when. */
export function timelineOf(recorder: Recorder, steps: Step[], began: number, ended: number): Timeline {
  const lanes = new Map<string, Mark[]>();
  const since = (at: number): number => Math.max(0, at - began);
  const mark = (lane: string, at: number, type: Mark['type'], text: string): void => {
    const marks = lanes.get(lane) ?? [];
    const repeated = type !== 'action' && marks.findLast((earlier) => earlier.type === type)?.text === text;
    if (!repeated) lanes.set(lane, [...marks, { atMs: since(at), type, text: text.slice(0, longestText) }]);
  };

  const changes = recorder.recordings.flatMap((recording) => recording.changes);
  for (const { at, type, object } of changes.filter((change) => change.object.kind !== 'Event')) {
    const restarts = restartsOf(object);
    if (restarts > 0) mark(laneOf(object), at, 'restart', `restart ${restarts}`);
    if (type === 'deleted') mark(laneOf(object), at, 'deleted', 'deleted');
    else mark(laneOf(object), at, 'state', stateOf(object));
  }
  for (const { at, type, object } of changes.filter((change) => change.object.kind === 'Event')) {
    const { involvedObject, reason = '', message } = object as Event;
    const lane = `${involvedObject.kind}/${involvedObject.name}`;
    if (type === 'added' && lanes.has(lane) && !routineEvents.has(reason))
      mark(lane, at, 'event', `${reason}: ${message}`);
  }
  for (const { lane, at, type, text } of recorder.entries) {
    if (type === 'action' || type === 'state') mark(lane, at, type, text);
  }
  const rank = (lane: string): number => Number(recorder.controlLanes.has(lane));

  return {
    lanes: [...lanes]
      .map(([name, marks]) => ({ name, marks: marks.toSorted((one, other) => one.atMs - other.atMs) }))
      .toSorted(
        (one, other) => rank(one.name) - rank(other.name) || (one.marks[0]?.atMs ?? 0) - (other.marks[0]?.atMs ?? 0),
      ),
    steps: steps.map(({ type, name, held, from, to }) => ({
      type,
      name,
      held,
      fromMs: since(from),
      toMs: since(to ?? ended),
    })),
    gaps: recorder.recordings.flatMap(({ gaps }) =>
      gaps.map(({ from, to }) => ({ fromMs: since(from), toMs: since(to) })),
    ),
  };
}

function restartsOf(object: KubeObject): number {
  const statuses = object.kind === 'Pod' ? ((object as Pod).status?.containerStatuses ?? []) : [];
  return statuses.reduce((sum, { restartCount }) => sum + restartCount, 0);
}

function stateOf(object: KubeObject): string {
  const { metadata, status } = object as Pod;
  const ended = object.kind === 'Pod' ? endedContainers(object as Pod) : undefined;
  if (metadata.deletionTimestamp) return ended ? `Terminating; ${ended}` : 'Terminating';
  if (object.kind === 'Pod') {
    const waiting = status?.containerStatuses?.find(({ state }) => state?.waiting?.reason === 'CrashLoopBackOff');
    if (waiting)
      return `CrashLoopBackOff ${/back-off (\S+)/.exec(waiting.state?.waiting?.message ?? '')?.[1] ?? ''}`.trim();
  }
  if (ended && status?.phase === 'Running') {
    return status.containerStatuses?.some(({ state }) => state?.running) ? `Running; ${ended}` : `Terminated; ${ended}`;
  }
  const held = status?.conditions?.findLast((condition) => condition.status === 'True');
  return status?.phase ?? held?.type ?? 'Present';
}

/** The phase stays Running between a container's exit and its restart. */
function endedContainers({ status }: Pod): string | undefined {
  const ended = status?.containerStatuses?.flatMap(({ name, state }) =>
    state?.terminated ? `${name} exited ${state.terminated.exitCode}` : [],
  );
  return ended?.join(', ') || undefined;
}
