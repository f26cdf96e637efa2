import { createHash } from 'node:crypto';
import { isOfPlatform } from '../../bugs/bugs.ts';
import { isOfBuild } from '../../bugs/measurements.ts';
import type { LoadedBug, LoadedCheck } from '../../check/check.ts';
import { isLeftToFault, isNewEnough, releasesFor } from './rules.ts';

/**
 * The checks whose known bugs can all be seen red and green on these releases. A twin goes with its bug's check. Unless
 * the user `chose` the releases, only a bug that it takes a build to prove is a reason to leave a check out.
 */
export function provableOn(
  releases: string[],
  checks: LoadedCheck[],
  catalogue: LoadedCheck[],
  chose: boolean = true,
): LoadedCheck[] {
  const takesBuild = (measured: string[] = []): boolean => measured.length > 0 && measured.every(isOfBuild);
  const isProvable = (known: LoadedBug): boolean => {
    const { red, green } = releasesFor(known, releases);
    if ((red && green && isNewEnough(known, green)) || !isOfPlatform(known.record)) return true;
    return !chose && !takesBuild(known.measured) && !takesBuild(known.measuredAbsent);
  };
  return checks.filter((check) => {
    const { id } = check;
    const knownBugs = check.knownBugs?.filter((bug) => !isLeftToFault(check, bug, releases)) ?? [];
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
