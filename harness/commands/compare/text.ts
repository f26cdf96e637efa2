import { decisionLines } from '../../report/decision-lines.ts';
import type { Headline } from '../../report/headline.ts';
import { inVerdictColour, paletteFor } from '../../report/palette.ts';
import { indented, inline, paragraphs, titled } from '../../report/terminal-text.ts';
import { clusterDescription, counted, verdictLabels, verdictSymbols } from '../../report/wording.ts';
import type { ComparedCheck, Comparison } from '../../results/comparison.ts';
import type { Decision } from '../../results/gate.ts';
import type { Verdict } from '../../results/schema.ts';

export function comparisonVerdict({ tone, text }: Headline, decision: Decision): string {
  const palette = paletteFor(process.stdout);
  return [palette.bold(inVerdictColour(palette, tone, text)), ...indented(decisionLines(decision).map(inline))].join(
    '\n',
  );
}

export function comparisonText(comparison: Comparison): string {
  const palette = paletteFor(process.stdout);
  const { before, after, newBugs, fixed, unchangedBugs, stillPassing, notComparable } = comparison;
  const heading = (check: ComparedCheck, tone: Verdict): string =>
    `${inVerdictColour(palette, tone, verdictSymbols[tone])} ${inline(check.id)} ${palette.dim(`(${change(check)})`)}`;
  const described = (check: ComparedCheck, tone: Verdict, ...more: string[]): string[] => [
    [heading(check, tone), ...check.reports.map(inline)].join(' '),
    ...indented([check.rule, ...more].map(inline)),
  ];
  const totals = [
    palette.bold(
      inVerdictColour(
        palette,
        newBugs.length > 0 ? 'fail' : 'pass',
        `${counted(newBugs.length, 'check')} newly broken`,
      ),
    ),
    `${fixed.length} fixed`,
    `${unchangedBugs.length} still broken`,
    `${stillPassing.length} still passing`,
    `${notComparable.length} could not be compared`,
  ];
  return paragraphs(
    [`Before: ${inline(clusterDescription(before))}`, `After:  ${inline(clusterDescription(after))}`],
    titled(
      palette.bold('New bugs'),
      newBugs.flatMap((check) => described(check, 'fail', ...sightings(check))),
    ),
    titled(
      palette.bold('Fixed'),
      fixed.flatMap((check) => described(check, 'pass')),
    ),
    titled(
      palette.bold('Still there'),
      unchangedBugs.flatMap((check) => described(check, 'known-bug', ...(isFailure(check) ? sightings(check) : []))),
    ),
    titled(
      palette.bold('Could not be compared'),
      notComparable.flatMap((check) => [
        heading(check, check.redAfter ? 'known-bug' : 'inconclusive'),
        `  ${inline(check.reason)}`,
      ]),
    ),
    [totals.join(', ')],
  );
}

/** A known bug has its signature on both sides. Only its words tell one failure from another. */
function isFailure({ before, after }: ComparedCheck): boolean {
  return before === 'fail' || after === 'fail';
}

function sightings({ reason, reasonBefore = reason }: ComparedCheck): string[] {
  return reasonBefore === reason ? [reason] : [`Before: ${reasonBefore}`, `After: ${reason}`];
}

function change({ before, after }: ComparedCheck): string {
  return [before, after].map((verdict) => (verdict ? verdictLabels[verdict] : 'absent')).join(' → ');
}
