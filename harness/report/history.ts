import type { Mark, Timeline } from '../results/schema.ts';

export interface Happening extends Mark {
  readonly lane: string;
}

/** The marks of all lanes, in order of time. */
export function historyOf(timeline: Timeline): Happening[] {
  return timeline.lanes
    .flatMap((lane) => lane.marks.map((mark) => ({ ...mark, lane: lane.name })))
    .toSorted((a, b) => a.atMs - b.atMs);
}

/** A mark's text, with its type where the text alone would not tell. */
export function markText({ type, text }: Mark): string {
  if (type === 'state' || type === 'event') return text;
  if (text === '') return type;
  return text.toLowerCase().includes(type) ? text : `${type}: ${text}`;
}
