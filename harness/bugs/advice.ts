// How the known bugs of two releases differ.
import { byImpact, isOfKubernetes, nearestFix, standingIn, type Bug, type Milestone, type Standing } from './bugs.ts';
import type { Measurements } from './measurements.ts';

export type Grounds = 'measured' | 'read';

export interface AdvisedBug extends Omit<Bug, 'id'> {
  bug: string;
  /** Whether a check has seen it on any real release. */
  reproduced: boolean;
  /** How it is known that each of the two releases has it, or has not. */
  grounds: { from: Grounds; to: Grounds };
  /** After the release that has it: the target if that does, else the start. */
  nearestFix: Milestone | null;
}

/** Each list is worst first. */
export interface Advice {
  from: string;
  to: string;
  fixed: AdvisedBug[];
  introduced: AdvisedBug[];
  remaining: AdvisedBug[];
  /** The target has these. When they began is not known, so the start may have them too. */
  mayBring: AdvisedBug[];
  /** These were found only in minors after the target's. When they began is not known, so it may have them. */
  mayHave: AdvisedBug[];
  /** The target is free of these. When they began is not known, so the start may have them. */
  mayFix: AdvisedBug[];
}

export type Group = Exclude<keyof Advice, 'from' | 'to'>;

export function standingOf(bug: Bug, measurements: Measurements, release: string): Standing {
  const seen = measurements[release]?.[bug.id];
  if (seen) return seen === 'present' ? 'has' : 'free';
  return standingIn(bug, release);
}

/** By how the start stands, then the target. */
const groups: Record<Standing, Partial<Record<Standing, Group>>> = {
  has: { has: 'remaining', free: 'fixed', unknown: 'mayHave' },
  free: { has: 'introduced', unknown: 'mayHave' },
  unknown: { has: 'mayBring', free: 'mayFix', unknown: 'mayHave' },
};

export function isReproduced({ id }: Pick<Bug, 'id'>, measurements: Measurements): boolean {
  return Object.values(measurements).some((seen) => seen[id] === 'present');
}

export function advise(bugs: Bug[], measurements: Measurements, from: string, to: string): Advice {
  const advice: Advice = { from, to, fixed: [], introduced: [], remaining: [], mayBring: [], mayHave: [], mayFix: [] };
  for (const record of bugs.filter(isOfKubernetes).toSorted(byImpact)) {
    const after = standingOf(record, measurements, to);
    const group = groups[standingOf(record, measurements, from)][after];
    if (!group) continue;
    const { id, ...rest } = record;
    const grounds = (release: string): Grounds => (measurements[release]?.[id] ? 'measured' : 'read');
    advice[group].push({
      bug: id,
      ...rest,
      reproduced: isReproduced(record, measurements),
      grounds: { from: grounds(from), to: grounds(to) },
      nearestFix: nearestFix(record, after === 'free' ? from : to) ?? null,
    });
  }
  return advice;
}
