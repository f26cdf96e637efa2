import type { Advice, AdvisedBug } from '../results/advice.ts';
import { impacts, isOfKubernetes, rangeOf, type Bug } from '../results/bugs.ts';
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

export function bugText(bug: Bug, measurements: Measurements, checks: string[]): string[] {
  const { id, symptom, component, introduced, fixedIn, workaround, report, fix } = bug;
  return titled(
    inline(`${id}: ${symptom}`),
    labelled({
      Impact: impactText(bug),
      Component: component,
      Introduced: introduced && `${milestoneText(introduced)} (${introduced.source})`,
      'Fixed in':
        fixedIn.length > 0 ? fixedIn.map((one) => `${milestoneText(one)} (${one.source})`) : 'no release that we know',
      Affected: isOfKubernetes(bug) && rangeOf(bug),
      'Seen on': releasesWhere(measurements, id, 'present').join(', '),
      'Seen absent on': releasesWhere(measurements, id, 'absent').join(', '),
      Workaround: workaround,
      Report: report,
      Fix: fix,
      Checks: checks,
    }),
  );
}

export function adviceText({ from, to, fixed, introduced, remaining, notes }: Advice): string {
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
  return paragraphs(
    [
      `Going from ${from} to ${to} fixes ${counted(fixed.length, 'bug')}, brings ${introduced.length} and leaves ${remaining.length}.`,
      ...notes,
    ],
    titled('Brings', entries(introduced, to)),
    titled('Leaves', entries(remaining, to)),
    titled('Fixes', entries(fixed, from)),
    ['"measured": a check ran on that release. "read": a changelog or a thread says so. More: relapse explain BUG'],
  );
}
