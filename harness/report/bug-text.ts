import type { Advice, AdvisedBug } from '../results/advice.ts';
import { firstKnownOf, impacts, isOfKubernetes, rangeOf, type Bug, type Milestone } from '../results/bugs.ts';
import { releasesWhere, type Measurements } from '../results/measurements.ts';
import { fixText, impactText, milestoneText } from './explanations.ts';
import { columns, inline, paragraphs, titled } from './terminal-text.ts';
import { counted } from './wording.ts';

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

export function bugText(bug: Bug, measurements: Measurements, checks: string[]): string[] {
  const { id, symptom, component, introduced, alsoIntroduced = [], fixedIn, workaround, report, fix } = bug;
  const starts = [...(introduced ? [introduced] : []), ...alsoIntroduced].map(sourced);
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
      'Fix brought': bug.fixBrought?.join(', '),
      Affected: isOfKubernetes(bug) && rangeOf(bug),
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

function evidenceText({ id }: Bug, measurements: Measurements, checks: string[]): string {
  if (releasesWhere(measurements, id, 'present').length > 0) return 'reproduced: a check saw it on a real release';
  if (checks.length > 0) return 'a check is written for it, but no measurement shows it on a real release';
  return 'only read, in release notes or a report; no check reproduces it';
}

export function adviceText({ from, to, fixed, introduced, mayBring, remaining, notes }: Advice): string {
  const entries = (bugs: AdvisedBug[], affected: string): string[] =>
    bugs.flatMap(({ bug: id, grounds, ...bug }) =>
      titled(
        inline(`${bug.symptom} (${id}, ${impacts[bug.impact]})`),
        labelled({
          'Fixed in': fixText({ ...bug, id }, affected),
          Workaround: affected === to && bug.workaround,
          Known:
            grounds.from === grounds.to
              ? `${grounds.to} for both`
              : `${grounds.from} for ${from}, ${grounds.to} for ${to}`,
        }),
      ),
    );
  const perhaps = mayBring.length > 0 ? `, may bring ${mayBring.length} more` : '';
  return paragraphs(
    [
      `Going from ${from} to ${to} fixes ${counted(fixed.length, 'bug')}, brings ${introduced.length}${perhaps} and leaves ${remaining.length}.`,
      ...notes,
    ],
    titled('Brings', entries(introduced, to)),
    titled(`May bring (${to} has these, and no source says whether ${from} has)`, entries(mayBring, to)),
    titled('Leaves', entries(remaining, to)),
    titled('Fixes', entries(fixed, from)),
    ['"measured": a check ran on that release. "read": a changelog or a thread says so. More: relapse explain BUG'],
  );
}
