import semver from 'semver';
import { standingOf } from './advice.ts';
import { impacts, isOfKubernetes, type Bug } from './bugs.ts';
import type { Coverage } from './coverage.ts';
import { knowledgeOf } from './known-releases.ts';
import type { Measurements } from './measurements.ts';
import { minors } from './minors.ts';

export interface BugData {
  bugs: Bug[];
  measurements: Measurements;
  /** None where the built-in records are left out. */
  coverage: Coverage | null;
}

/** Those that are known to be out, oldest first. */
export function patchesOf(minor: string, coverage: Coverage | null): string[] {
  const ends = [minors[minor]?.newest, coverage?.newest[minor]].map((end) => (end ? semver.patch(end) : 0));
  return Array.from({ length: Math.max(...ends) + 1 }, (_, patch) => `${minor}.${patch}`);
}

/**
 * Of these patches of one minor, oldest first, those that are best: with the fewest known bugs of the worst impact, then
 * of the next. Minors cannot be ranked so, since a newer one has had less time for its bugs to be found.
 */
export function bestPatches({ bugs, measurements }: BugData, patches: string[]): string[] {
  let best = patches;
  for (const impact of Object.keys(impacts)) {
    const some = bugs.filter((bug) => bug.impact === impact && isOfKubernetes(bug));
    const counts = best.map((patch) => some.filter((bug) => standingOf(bug, measurements, patch) !== 'free').length);
    best = best.filter((_, index) => counts[index] === Math.min(...counts));
  }
  return best;
}

/** Of equals, the newest whose notes were read. Only a known fix is a reason to go beyond those. */
export function bestKnownOf(equals: string[], coverage: Coverage | null): string | undefined {
  const read = equals.findLast((patch) => knowledgeOf(coverage, patch) !== 'beyond');
  const isMinorRead = equals.some((patch) => knowledgeOf(coverage, patch.replace(/\d+$/, '0')) !== 'beyond');
  return read ?? (isMinorRead ? equals[0] : equals.at(-1));
}
