import { join } from 'node:path';
import cliTruncate from 'cli-truncate';
import { duration, offset } from '../base/durations.ts';
import type { CheckResult, Judgement } from '../results/schema.ts';
import { termsIn } from './explanations.ts';
import { historyOf, markText, type Happening } from './history.ts';
import { inVerdictColour, type Palette } from './palette.ts';
import { columns, indented, inline, lines } from './terminal-text.ts';
import { roundsTally, verdictLabels, verdictSymbols } from './wording.ts';

const changesShown = 6;
const eventsShown = 4;
const widestHappening = 200;

type Field = readonly [label: string, value: readonly string[]];

/** One shape for every check that did not pass, in the terminal and in JUnit. */
export function describeFailure(check: CheckResult, folder: string, palette: Palette): string {
  const unmet = check.judgements.filter(({ verdict }) => verdict !== 'pass');
  const reasonIsRepeated = unmet.some(({ name, reason }) => [reason, `${name}: ${reason}`].includes(check.reason));
  const history = historyWhenJudged(check);
  const changes = history.filter(({ type }) => type !== 'event');
  const events = history.filter(({ type }) => type === 'event');
  const fields: Field[] = [
    field('Bug', check.bugs?.find(({ seen }) => seen === 'present')?.symptom),
    field('Rule', check.rule),
    field('Judged', check.subjectKind === 'cluster' ? undefined : check.subject),
    field(check.verdict === 'inconclusive' ? 'Cannot tell' : 'Reason', reasonIsRepeated ? undefined : check.reason),
    ...unmet.flatMap((judgement) => judgementFields(judgement, check)),
    ['Changes', happeningLines(changes.slice(-changesShown), palette)],
    ['Events', happeningLines(events.slice(-eventsShown), palette)],
    ['Terms', termsIn(check)],
    field('Next step', check.remedy),
    ['Notes', check.notes.flatMap(lines)],
    field(
      'At first',
      check.firstAttempt && (check.firstAttempt.reason === check.reason ? 'the same' : check.firstAttempt.reason),
    ),
    field('Rounds', roundsTally(check)),
    ['Reported', check.reports.map(inline)],
    field('Evidence', check.evidence && join(folder, check.evidence)),
    field('Rerun', check.rerun),
  ];
  const rows = fields.flatMap(([label, value]) =>
    value.map((line, index) => [index === 0 ? palette.dim(label) : '', line]),
  );
  const label = `${verdictSymbols[check.verdict]} ${verdictLabels[check.verdict].toUpperCase()}`;
  const title = palette.bold(`${inVerdictColour(palette, check.verdict, label)} ${inline(check.id)}`);
  return [`${title} ${palette.dim(`(${duration(check.durationMs)})`)}`, ...indented(columns(rows))].join('\n');
}

function field(label: string, value: string | undefined): Field {
  return [label, value ? lines(value) : []];
}

function judgementFields(
  { name, verdict, reason, observed, expected, lastSeen }: Judgement,
  check: CheckResult,
): Field[] {
  return [
    field('Judgement', verdict === check.verdict ? name : `${name} (${verdictLabels[verdict]})`),
    field(verdict === 'inconclusive' ? 'Cannot tell' : 'Seen', observed ?? reason),
    field('Expected', expected),
    field('Last seen', lastSeen === observed ? undefined : lastSeen),
    field('Matcher', observed && reason !== observed ? reason : undefined),
  ];
}

/** What came after the last step that did not hold cannot explain it, and would crowd out what can. */
function historyWhenJudged({ timeline }: CheckResult): Happening[] {
  const ends = timeline.steps.filter(({ held }) => !held).map(({ toMs }) => toMs);
  const until = ends.length > 0 ? Math.max(...ends) : Infinity;
  return historyOf(timeline).filter(({ atMs }) => atMs <= until);
}

function happeningLines(happenings: Happening[], palette: Palette): string[] {
  const width = Math.max(0, ...happenings.map(({ atMs }) => offset(atMs).length));
  return columns(
    happenings.map((happening) => [
      palette.dim(offset(happening.atMs).padStart(width)),
      inline(happening.lane),
      cliTruncate(inline(markText(happening)), widestHappening),
    ]),
  );
}
