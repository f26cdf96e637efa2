import type { ComparedCheck, Comparison } from '../results/comparison.ts';
import type { Verdict } from '../results/schema.ts';
import { inVerdictColour, paletteFor } from './palette.ts';
import { indented, inline, paragraphs, titled } from './terminal-text.ts';
import { clusterDescription, counted, verdictLabels, verdictSymbols } from './wording.ts';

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
    palette.bold(inVerdictColour(palette, newBugs.length > 0 ? 'fail' : 'pass', counted(newBugs.length, 'new bug'))),
    `${fixed.length} fixed`,
    `${unchangedBugs.length} still there`,
    `${stillPassing.length} still passing`,
    `${notComparable.length} could not be compared`,
  ];
  return paragraphs(
    [`Before: ${inline(clusterDescription(before))}`, `After:  ${inline(clusterDescription(after))}`],
    titled(
      palette.bold('New bugs'),
      newBugs.flatMap((check) => described(check, 'fail', check.reason)),
    ),
    titled(
      palette.bold('Fixed'),
      fixed.flatMap((check) => described(check, 'pass')),
    ),
    titled(
      palette.bold('Still there'),
      unchangedBugs.flatMap((check) => described(check, 'known-bug')),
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

function change({ before, after }: ComparedCheck): string {
  return [before, after].map((verdict) => (verdict ? verdictLabels[verdict] : 'absent')).join(' → ');
}
