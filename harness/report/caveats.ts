// What a result does not say, and the words in it that a newcomer would not know.
import { nearestFix, type Milestone } from '../bugs/bugs.ts';
import type { FoundBug } from '../results/found-bugs.ts';
import type { CheckResult, ClusterIdentity } from '../results/schema.ts';
import { releaseWith } from './explanations.ts';
import { counted } from './wording.ts';

export const referenceMeaning =
  'A reference operator is a small stand-in that kube-relapse installs where the real operator is absent.';

export const aboutMeaning =
  '"about" marks a release that was worked out from the date of a merge, so check its changelog first.';

export const shortcutMeaning =
  "A shortcut is a way in which a check departs from the bug's report, such as a stub driver or a Node with no kubelet.";

/** The release to move to, for a bug that this release is known to have. */
export function fixOf({ record, verdict }: FoundBug, cluster: ClusterIdentity): Milestone | undefined {
  return verdict === 'known-bug' && record?.listed ? nearestFix(record, releaseWith(record, cluster)) : undefined;
}

export function hasEstimatedFix(bug: FoundBug, cluster: ClusterIdentity): boolean {
  return fixOf(bug, cluster)?.grounds === 'dated';
}

export function passesWithShortcuts(checks: CheckResult[]): CheckResult[] {
  return checks.filter(({ verdict, shortcuts }) => verdict === 'pass' && shortcuts.length > 0);
}

export function shortcutCaveat(passes: number): string {
  return `${counted(passes, 'pass rests', 'passes rest')} on a shortcut`;
}

/** The commonest first. */
export function byShortcut(checks: CheckResult[]): { shortcut: string; ids: string[] }[] {
  return [...new Set(checks.flatMap(({ shortcuts }) => shortcuts))]
    .map((shortcut) => ({
      shortcut,
      ids: checks.filter(({ shortcuts }) => shortcuts.includes(shortcut)).map(({ id }) => id),
    }))
    .toSorted((one, other) => other.ids.length - one.ids.length);
}
