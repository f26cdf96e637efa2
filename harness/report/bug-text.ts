import { isReproduced } from '../bugs/advice.ts';
import type { BugData } from '../bugs/best-patch.ts';
import { firstKnownOf, isOfPlatform, rangeOf, type Bug, type Milestone } from '../bugs/bugs.ts';
import { releasesWhere, type Measurements } from '../bugs/measurements.ts';
import { impactText, milestoneText } from './explanations.ts';
import { columns, inline, titled } from './terminal-text.ts';

/** Labelled lines, less those with nothing to say. */
export function labelled(facts: Record<string, string | string[] | false | undefined>): string[] {
  return columns(
    Object.entries(facts).flatMap(([label, value]) =>
      [value || []].flat().map((line, index) => [index === 0 ? label : '', inline(line)]),
    ),
  );
}

function sourced(milestone: Milestone): string {
  const instead = milestone.safeFrom ? `, but go to ${milestone.safeFrom}` : '';
  return `${milestoneText(milestone)}${instead} (${milestone.source})`;
}

export function bugText(bug: Bug, { bugs, measurements }: Omit<BugData, 'coverage'>, checks: string[]): string[] {
  const { id, symptom, component, introduced, alsoIntroduced = [], fixedIn, workaround, report, fix } = bug;
  const starts = [...(introduced ? [introduced] : []), ...alsoIntroduced].map(sourced);
  const withSymptom = (other: string): string =>
    [other, bugs.find((one) => one.id === other)?.symptom ?? []].flat().join(': ');
  return titled(
    inline(`${id}: ${symptom}`),
    labelled({
      Impact: impactText(bug),
      Evidence: evidenceText(bug, measurements, checks),
      Component: component,
      Introduced:
        bug.startUnknown && !introduced ? `not known; releases before ${firstKnownOf(bug)} may have it too` : starts,
      'Fixed in': fixedIn.length > 0 ? fixedIn.map(sourced) : 'no release that we know',
      'Reverted in': bug.revertedIn?.map(sourced),
      'Fix brought': bug.fixBrought?.map(withSymptom),
      'Came with': bugs
        .filter(({ fixBrought }) => fixBrought?.includes(id))
        .map((one) => `the fix for ${withSymptom(one.id)}`),
      Affected: isOfPlatform(bug) && rangeOf(bug),
      'Seen on': releasesWhere(measurements, id, 'present').join(', '),
      'Seen absent on': releasesWhere(measurements, id, 'absent').join(', '),
      Note: bug.note,
      Workaround: workaround,
      Report: report,
      Fix: fix,
      'Also called': bug.aliases?.join(', '),
      Checks: checks,
    }),
  );
}

function evidenceText(bug: Bug, measurements: Measurements, checks: string[]): string {
  if (isReproduced(bug, measurements)) return 'reproduced: a check saw it on a real release';
  if (checks.length > 0) return 'a check is written for it, but no measurement shows it on a real release';
  return 'only read, in release notes or a report; no check reproduces it';
}
