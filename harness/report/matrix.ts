import type { Matrix, MatrixCell } from '../results/matrix.ts';
import { isRed } from '../results/verdicts.ts';
import * as markdown from './markdown-text.ts';
import { inVerdictColour, paletteFor } from './palette.ts';
import { columns, inline, paragraphs, titled } from './terminal-text.ts';
import { verdictLabels, verdictSymbols } from './wording.ts';

const referenceSubject = 'reference operator';
const footnotes = {
  '†': 'judged only a reference operator, and says nothing of the real one',
  '~': 'the verdict varied between rounds; the worst is shown',
};

export function matrixText(matrix: Matrix): string {
  const palette = paletteFor(process.stdout);
  const cellText = (cell: MatrixCell): string => {
    if (!cell.verdict) return palette.dim('-');
    return inVerdictColour(palette, cell.verdict, verdictLabels[cell.verdict]) + footnoteSigns(cell);
  };
  return paragraphs(
    columns([
      ['Check', ...matrix.releases.map(({ release }) => inline(release))].map((title) => palette.bold(title)),
      ...matrix.checks.map(({ id, cells }) => [inline(id), ...cells.map(cellText)]),
      ['Bugs found', ...bugTotals(matrix)].map((total) => palette.bold(total)),
    ]),
    footnotesUsed(matrix),
    titled(palette.bold('Needs a look'), troubles(matrix).map(inline)),
  );
}

export function matrixMarkdown(matrix: Matrix): string {
  const cellText = (cell: MatrixCell): string =>
    cell.verdict ? markdown.verdict(cell.verdict) + markdown.text(footnoteSigns(cell)) : '-';
  const document = paragraphs(
    ['## kube-relapse: checks by release'],
    markdown.table(
      ['Check', ...matrix.releases.map(({ release }) => markdown.text(release)), 'Reported'],
      [
        ...matrix.checks.map(({ id, cells, reports }) => [
          markdown.code(id),
          ...cells.map(cellText),
          reports.map(markdown.link).join(', '),
        ]),
        ['**Bugs found**', ...bugTotals(matrix), ''],
      ],
    ),
    ...footnotesUsed(matrix).map((footnote) => [markdown.text(footnote)]),
    markdown.section('Needs a look', markdown.bullets(troubles(matrix))),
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

/** A release without results has no total: "0" would read as a clean bill of health. */
function bugTotals({ releases, checks }: Matrix): string[] {
  return releases.map((_, column) => {
    const verdicts = checks.flatMap(({ cells }) => cells[column]?.verdict ?? []);
    return verdicts.length === 0 ? '-' : String(verdicts.filter(isRed).length);
  });
}

function troubles({ releases, checks }: Matrix): string[] {
  return [
    ...releases.flatMap(({ release, problem }) => (problem ? [`${release}: ${problem}`] : [])),
    ...checks.flatMap(({ id, cells }) =>
      cells.flatMap(({ release, verdict, reason }) =>
        verdict === 'fail' || verdict === 'inconclusive'
          ? [`${verdictSymbols[verdict]} ${id} on ${release}: ${reason}`]
          : [],
      ),
    ),
  ];
}
