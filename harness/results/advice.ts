import semver from 'semver';
import { affects, byImpact, isOfKubernetes, mayAffect, nearestFix, type Bug, type Milestone } from './bugs.ts';
import type { Measurements } from './measurements.ts';

export type Grounds = 'measured' | 'read';

export interface AdvisedBug extends Omit<Bug, 'id'> {
  bug: string;
  /** How it is known that each of the two releases has it, or has not. */
  grounds: { from: Grounds; to: Grounds };
  /** After the release that has it: the target if that does, else the start. */
  nearestFix: Milestone | null;
}

export interface Advice {
  from: string;
  to: string;
  fixed: AdvisedBug[];
  introduced: AdvisedBug[];
  /** The target has these. When they began is not known, so the start may have them too. */
  mayBring: AdvisedBug[];
  remaining: AdvisedBug[];
  notes: string[];
}

export function advise(bugs: Bug[], measurements: Measurements, from: string, to: string): Advice {
  const advice: Advice = { from, to, fixed: [], introduced: [], mayBring: [], remaining: [], notes: [] };
  let unsure = 0;
  for (const record of bugs.filter(isOfKubernetes).toSorted(byImpact)) {
    const { id, ...rest } = record;
    const standing = (release: string): { has: boolean; grounds: Grounds } => {
      const seen = measurements[release]?.[id];
      return seen
        ? { has: seen === 'present', grounds: 'measured' }
        : { has: affects(record, release), grounds: 'read' };
    };
    const [before, after] = [standing(from), standing(to)];
    if (after.grounds === 'read' && mayAffect(record, to)) {
      unsure += 1;
      continue;
    }
    if (!before.has && !after.has) continue;
    const arriving = before.grounds === 'read' && mayAffect(record, from) ? 'mayBring' : 'introduced';
    advice[after.has ? (before.has ? 'remaining' : arriving) : 'fixed'].push({
      bug: id,
      ...rest,
      grounds: { from: before.grounds, to: after.grounds },
      nearestFix: nearestFix(record, after.has ? to : from) ?? null,
    });
  }
  advice.notes = [...new Set([from, to])].flatMap((release) => beyondTheData(measurements, release) ?? []);
  if (unsure > 0) {
    advice.notes.push(
      `Bugs that were found in later minors, and that ${to} may have too since their start is not known: ${unsure}.`,
    );
  }
  return advice;
}

export function beyondTheData(measurements: Measurements, release: string): string | undefined {
  const measured = semver.sort(Object.keys(measurements));
  const newest =
    semver.maxSatisfying(measured, `~${semver.major(release)}.${semver.minor(release)}`) ?? measured.at(-1);
  if (!newest || semver.lte(release, newest)) return undefined;
  return `${release} is newer than the data, whose measurements end at ${newest}. It may have fixes and bugs that are not listed.`;
}
