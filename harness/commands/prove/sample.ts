import { createHash } from 'node:crypto';
import type { Measurements } from '../../bugs/measurements.ts';
import type { LoadedBug, LoadedCheck } from '../../check/check.ts';
import { releasesFor } from './rules.ts';

/** The checks whose known bugs can all be seen red and green on these releases. A twin goes with its bug's check. */
export function provableOn(
  releases: string[],
  checks: LoadedCheck[],
  catalogue: LoadedCheck[],
  measurements: Measurements,
): LoadedCheck[] {
  const isProvable = (known: LoadedBug): boolean => {
    const { red, green } = releasesFor(known, releases);
    if (!red || !green) return false;
    // A release that is too old for the bug may be too old for its check too, which is then skipped and not green.
    const seenThere = measurements[green];
    return known.measured.length === 0 || !seenThere || known.bug in seenThere;
  };
  return checks.filter(({ id, knownBugs = [] }) => {
    const standsFor = catalogue.flatMap((other) => other.knownBugs ?? []).filter(({ twin }) => twin === id);
    return [...knownBugs, ...standsFor].every(isProvable);
  });
}

/** So many of the checks, in their order. A seed always draws the same, and a new check displaces at most one. */
export function sampleOf<T extends { id: string }>(checks: T[], count: number, seed: string): T[] {
  const lot = ({ id }: T): string => createHash('sha256').update(`${seed} ${id}`).digest('hex');
  const drawn = checks.toSorted((one, other) => lot(one).localeCompare(lot(other), 'en')).slice(0, count);
  return checks.filter((check) => drawn.includes(check));
}
