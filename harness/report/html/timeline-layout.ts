import type { Mark, Timeline } from '../../results/schema.ts';

/** Turns a check's milliseconds into percentages of the drawing's width. */
export interface Scale {
  readonly endMs: number;
  readonly ticks: { at: number; label: string }[];
  at(ms: number): number;
}

export interface Bar {
  readonly text: string;
  readonly fromMs: number;
  readonly toMs: number;
}

export interface Caption {
  readonly marks: Mark[];
  readonly from: number;
  readonly to: number;
  readonly side: 'before' | 'after';
}

export type Tone = 'waiting' | 'running' | 'done' | 'backoff' | 'failed' | 'leaving' | 'other';

const tickSteps = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800].map((seconds) => seconds * 1000);
const mostTicks = 7;
/** Instants closer than this share a caption; in percent of the width, like the next. */
const crowded = 5;
const comfortableCaption = 25;

export function scaleOf({ lanes, steps, gaps }: Timeline, durationMs: number): Scale {
  const times = [
    ...lanes.flatMap(({ marks }) => marks.map(({ atMs }) => atMs)),
    ...[...steps, ...gaps].map(({ toMs }) => toMs),
  ];
  // The margin leaves something to see of a state that began at the very end.
  const endMs = times.reduce((a, b) => Math.max(a, b), Math.max(durationMs, 100)) * 1.02;
  const at = (ms: number): number => Math.min(100, Math.max(0, (ms / endMs) * 100));
  const step = tickSteps.find((ms) => endMs / ms <= mostTicks) ?? Math.ceil(endMs / mostTicks / 3_600_000) * 3_600_000;
  const ticks = Array.from({ length: Math.floor((endMs * 0.96) / step) + 1 }, (_, index) => index * step).map((ms) => ({
    at: at(ms),
    label: step >= 60_000 ? `${ms / 60_000}m` : `${ms / 1000}s`,
  }));
  return { endMs, ticks, at };
}

export function barsOf(marks: readonly Mark[], endMs: number): Bar[] {
  const changes = inOrder(marks).filter(({ type }) => type === 'state' || type === 'deleted');
  return changes.flatMap(({ type, text, atMs }, index) =>
    type === 'state' ? [{ text, fromMs: atMs, toMs: changes[index + 1]?.atMs ?? endMs }] : [],
  );
}

/** Gives each burst of instants the free stretch beside it, so that captions never overlap. */
export function captionsOf(instants: readonly Mark[], scale: Scale): Caption[] {
  const bursts: { marks: Mark[]; first: number; last: number }[] = [];
  for (const mark of inOrder(instants)) {
    const at = scale.at(mark.atMs);
    const current = bursts.at(-1);
    if (current && at - current.last < crowded) {
      current.marks.push(mark);
      current.last = at;
    } else bursts.push({ marks: [mark], first: at, last: at });
  }

  const captions = bursts.map(({ marks, last }, index): Caption => ({
    marks,
    from: last,
    to: bursts[index + 1]?.first ?? 100,
    side: 'after',
  }));
  const final = bursts.at(-1);
  if (!final || 100 - final.last >= comfortableCaption) return captions;

  // The last burst is often what the check was waiting for, and is then hard against the right edge.
  const previous = captions.at(-2);
  const from = previous ? previous.from + (final.first - previous.from) * 0.4 : 0;
  if (final.first - from <= 100 - final.last) return captions;
  return [
    ...captions.slice(0, -2),
    ...(previous ? [{ ...previous, to: from }] : []),
    { marks: final.marks, from, to: final.first, side: 'before' },
  ];
}

const tones: [RegExp, Tone][] = [
  [/^\S*BackOff\b/, 'backoff'],
  [/^(Terminating|Released)\b/, 'leaving'],
  [/^Terminated;.* exited [^0]/, 'failed'],
  [/^Terminated;/, 'done'],
  [/^(Failed|Err|OOMKilled|Evicted|Lost|\S*Error\b)/, 'failed'],
  [/^(Succeeded|Completed?|Done)\b/i, 'done'],
  [/^(Running|Active|Ready|Bound|Available)\b/i, 'running'],
  [/^(Pending|ContainerCreating|Init|PodInitializing|Suspended|SchedulingGated)\b/i, 'waiting'],
];

export function toneOf(state: string): Tone {
  return tones.find(([pattern]) => pattern.test(state))?.[1] ?? 'other';
}

function inOrder(marks: readonly Mark[]): Mark[] {
  return marks.toSorted((a, b) => a.atMs - b.atMs);
}
