import { decisionLines, someOf } from '../../report/decision-lines.ts';
import { findingsOf } from '../../report/findings.ts';
import * as markdown from '../../report/markdown-text.ts';
import { inVerdictColour, paletteFor } from '../../report/palette.ts';
import { columns, inline, paragraphs, titled } from '../../report/terminal-text.ts';
import { counted, verdictLabels } from '../../report/wording.ts';
import { compare } from '../../results/comparison.ts';
import { isOfCheck } from '../../results/doubts.ts';
import { foundBugs } from '../../results/found-bugs.ts';
import type { Policy } from '../../results/policy.ts';
import type { Results } from '../../results/schema.ts';
import { isJudged } from '../../results/verdicts.ts';
import { matrixOf, type Matrix, type MatrixCell, type MatrixColumn } from './table.ts';

const referenceSubject = 'reference operator';
const footnotes = {
  '†': 'judged only a reference operator, and says nothing of the real one',
  '~': 'the verdict varied between rounds; the worst is shown',
};

export function matrixText(runs: MatrixColumn[], policy: Policy = {}): string {
  const matrix = matrixOf(runs);
  const palette = paletteFor(process.stdout);
  const cellText = (cell: MatrixCell): string => {
    if (!cell.verdict) return palette.dim('-');
    return inVerdictColour(palette, cell.verdict, verdictLabels[cell.verdict]) + footnoteSigns(cell);
  };
  return paragraphs(
    titled(palette.bold('What changed'), changes(runs).map(inline)),
    titled(palette.bold('Results'), headlines(runs, policy).map(inline)),
    columns([
      ['Check', ...matrix.releases.map(({ release }) => inline(release))].map((title) => palette.bold(title)),
      ...matrix.checks.map(({ id, cells }) => [inline(id), ...cells.map(cellText)]),
      ['Bugs found', ...bugTotals(runs)].map((total) => palette.bold(total)),
    ]),
    footnotesUsed(matrix),
    titled(palette.bold('Needs a look'), troubles(matrix, runs, policy).map(inline)),
  );
}

export function matrixMarkdown(runs: MatrixColumn[], policy: Policy = {}): string {
  const matrix = matrixOf(runs);
  const cellText = (cell: MatrixCell): string =>
    cell.verdict ? markdown.verdict(cell.verdict) + markdown.text(footnoteSigns(cell)) : '-';
  const document = paragraphs(
    ['## kube-relapse: checks by release'],
    markdown.section('What changed', markdown.bullets(changes(runs))),
    markdown.section('Results', markdown.bullets(headlines(runs, policy))),
    markdown.table(
      ['Check', ...matrix.releases.map(({ release }) => markdown.text(release)), 'Reported'],
      [
        ...matrix.checks.map(({ id, cells, reports }) => [
          markdown.code(id),
          ...cells.map(cellText),
          reports.map(markdown.link).join(', '),
        ]),
        ['**Bugs found**', ...bugTotals(runs), ''],
      ],
    ),
    ...footnotesUsed(matrix).map((footnote) => [markdown.text(footnote)]),
    markdown.section('Needs a look', markdown.bullets(troubles(matrix, runs, policy))),
  );
  return `${document}\n`;
}

function footnoteSigns({ verdict, subject, repeats }: MatrixCell): string {
  return (subject === referenceSubject && verdict !== 'skipped' ? '†' : '') + (new Set(repeats).size > 1 ? '~' : '');
}

function footnotesUsed({ checks }: Matrix): string[] {
  const signs = checks.flatMap(({ cells }) => cells.map(footnoteSigns)).join('');
  return Object.entries(footnotes).flatMap(([sign, meaning]) => (signs.includes(sign) ? [`${sign} ${meaning}`] : []));
}

/** Distinct bugs, as a run counts them. With nothing judged there is no total: "0" would read as good health. */
function bugTotals(runs: MatrixColumn[]): string[] {
  return runs.map(({ results }) =>
    results?.checks.some(({ verdict }) => isJudged(verdict)) ? String(foundBugs(results).length) : '-',
  );
}

function headlines(runs: MatrixColumn[], policy: Policy): string[] {
  return runs.map(
    ({ release, results }) =>
      `${release}: ${results ? findingsOf(results, policy).headline.text : 'In doubt: there are no results.'}`,
  );
}

/** From each column that has results to the next. */
function changes(runs: MatrixColumn[]): string[] {
  const filled = runs.flatMap(({ release, results }) => (results ? [{ release, results }] : []));
  return filled.flatMap((after, index) => {
    const before = filled[index - 1];
    if (!before) return [];
    return changesBetween(before.results, after.results).map(
      (change) => `${before.release} → ${after.release}: ${change}`,
    );
  });
}

function changesBetween(earlier: Results, later: Results): string[] {
  const { newBugs, fixed, unchangedBugs, stillPassing, notComparable } = compare(earlier, later);
  const judgedOnly = (side: 'before' | 'after', other: 'before' | 'after'): typeof notComparable =>
    notComparable.filter(
      (check) =>
        isJudged(check[side] ?? 'skipped') &&
        !isJudged(check[other] ?? 'skipped') &&
        !{ before: earlier, after: later }[other].earlier?.passed.includes(check.id),
    );
  const groups = {
    'newly broken': newBugs,
    fixed,
    'no longer judged': judgedOnly('before', 'after'),
    'newly judged': judgedOnly('after', 'before'),
  };
  const lines = Object.entries(groups)
    .filter(([, checks]) => checks.length > 0)
    .map(([change, checks]) => `${counted(checks.length, 'check')} ${change}: ${someOf(checks.map(({ id }) => id))}`);
  const alike = counted(unchangedBugs.length + stillPassing.length, 'check');
  return lines.length > 0 ? lines : [`no change in the ${alike} that could be compared`];
}

function troubles({ releases }: Matrix, runs: MatrixColumn[], policy: Policy): string[] {
  return releases.flatMap(({ release, problem }, index) => {
    const results = runs[index]?.results;
    const decision = results && findingsOf(results, policy).decision;
    // The problem says what is wrong with the run as a whole.
    const doubts = decision?.doubts.filter((doubt) => isOfCheck(doubt) || !problem) ?? [];
    const lines = [...(problem ? [problem] : []), ...(decision ? decisionLines({ ...decision, doubts }) : [])];
    return lines.map((line) => `${release}: ${line}`);
  });
}
