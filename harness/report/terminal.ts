import { join } from 'node:path';
import cliTruncate from 'cli-truncate';
import { duration } from '../base/durations.ts';
import type { FoundBug } from '../results/found-bugs.ts';
import type { Gate } from '../results/gate.ts';
import type { CheckResult, Results } from '../results/schema.ts';
import { labelledLinks } from './bug-links.ts';
import {
  aboutMeaning,
  byShortcut,
  fixOf,
  hasEstimatedFix,
  passesWithShortcuts,
  referenceMeaning,
  shortcutCaveat,
} from './caveats.ts';
import { absentLead, factsOf, milestoneText, secondAttemptsLead } from './explanations.ts';
import { describeFailure } from './failure.ts';
import { findingsOf, runDescription, type SkipGroup } from './findings.ts';
import { inVerdictColour, paletteFor, type Palette } from './palette.ts';
import { allowancesIn, checksBehind, obstaclesIn, type Standing } from './standing.ts';
import { columns, inline, paragraphs, titled } from './terminal-text.ts';
import { clusterDescription, referenceCaveat, verdictCount, verdictLabels, verdictSymbols } from './wording.ts';

const namesShown = 4;
/** More known bugs than this get a line each, so that a failure above them stays on the screen. */
const knownBugsInFull = 5;
/** The report has the whole of it. */
const widestFact = 300;

export function failureText(check: CheckResult, folder = '.'): string {
  return describeFailure(check, folder, paletteFor(process.stdout));
}

export function summaryText(results: Results, folder: string, gate: Gate = {}): string {
  const palette = paletteFor(process.stdout);
  const findings = findingsOf(results, gate);
  const { headline, counts, bugs, skips, referencePasses, cutShort } = findings;
  const section = (title: string, block: string[]): string[] => titled(palette.bold(title), block);
  const tally = counts.map(({ verdict, count }) => inVerdictColour(palette, verdict, verdictCount(verdict, count)));
  const known = bugs.filter(({ verdict, record }) => verdict === 'known-bug' && record?.listed);
  const inBrief = known.length > knownBugsInFull ? known : [];
  const shortened = passesWithShortcuts(findings.checks);
  const run = `${runDescription(results)} in ${duration(results.durationMs)}`;
  return paragraphs(
    [palette.bold(inVerdictColour(palette, headline.tone, headline.text))],
    ...obstaclesIn(findings).map((standing) => standingLines(standing, palette)),
    ...bugs.filter((bug) => !inBrief.includes(bug)).map((bug) => bugLines(bug, results, palette)),
    section('Known bugs, worst first ("relapse explain NUMBER" gives the workaround)', briefLines(inBrief, results)),
    bugs.some((bug) => hasEstimatedFix(bug, results.cluster)) ? [palette.dim(aboutMeaning)] : [],
    [
      ...allowancesIn(findings).flatMap((standing) => standingLines(standing, palette)),
      ...section(absentLead, [
        ...findings.absent.map(({ id, symptom }) => inline(`${id}: ${symptom}`)),
        ...findings.checks.flatMap(unrecordedAbsences),
      ]),
      ...section(
        secondAttemptsLead,
        findings.secondAttempts.map(({ id, reason }) => cliTruncate(inline(`${id}: ${reason}`), widestFact)),
      ),
      ...section('Excluded', findings.excluded.map(inline)),
      ...section(
        'Skipped',
        skips.flatMap((group) => skipLines(group, palette)),
      ),
      ...titled(
        `${referenceCaveat(referencePasses.length)}:`,
        referencePasses.length > 0
          ? [referencePasses.map(({ id }) => inline(id)).join(', '), palette.dim(referenceMeaning)]
          : [],
      ),
      ...titled(
        `${shortcutCaveat(shortened.length)} (the report marks each):`,
        firstFew(byShortcut(shortened).map(({ shortcut, ids }) => `${ids.length} × ${shortcut}`)),
      ),
      ...section(
        'Left in the cluster (relapse clean tries again)',
        results.leftovers.length > 1 ? firstFew(results.leftovers) : [],
      ),
    ],
    [
      ...(cutShort ? [palette.yellow(cutShort)] : []),
      inline(clusterDescription(results.cluster)),
      tally.length > 0 ? `${run}: ${tally.join(', ')}` : run,
      `Report: ${inline(join(folder, 'report.html'))}`,
    ],
  );
}

function standingLines({ title, tone, groups, terms }: Standing, palette: Palette): string[] {
  const symbol = inVerdictColour(palette, tone, verdictSymbols[tone]);
  const block = groups.flatMap(({ reasons, nextStep }, index) => [
    ...(index > 0 ? [''] : []),
    ...reasons.map((reason) => {
      const behind = firstFew(checksBehind(reason)).join(', ');
      return `${symbol} ${inline(`${reason.name}: ${reason.text}`)}${behind && palette.dim(` (${behind})`)}`;
    }),
    ...(nextStep ? [`  → ${inline(nextStep)}`] : []),
  ]);
  return titled(palette.bold(title), [...block, ...terms.map((term) => palette.dim(term))]);
}

function bugLines(bug: FoundBug, { cluster }: Results, palette: Palette): string[] {
  const { verdict, symptom, record, sightings } = bug;
  const label = inVerdictColour(
    palette,
    verdict,
    `(${[verdictLabels[verdict], record?.id].filter(Boolean).map(String).map(inline).join(', ')})`,
  );
  const rows = [
    ...factsOf(bug, cluster),
    ...labelledLinks(bug).map(([name, addresses]) => [name, addresses.join(' ')]),
    ['Checks', sightings.map(({ check }) => check.id).join(', ')],
  ];
  return titled(
    `${inVerdictColour(palette, verdict, verdictSymbols[verdict])} ${palette.bold(inline(symptom))} ${label}`,
    columns(
      rows.flatMap(([name = '', text]) => (text ? [[palette.dim(name), cliTruncate(inline(text), widestFact)]] : [])),
    ),
  );
}

function briefLines(bugs: FoundBug[], { cluster }: Results): string[] {
  const rows = bugs.map((bug) => {
    const fix = fixOf(bug, cluster);
    return [bug.record?.impact, bug.record?.id, fix ? `fixed in ${milestoneText(fix)}` : 'no fix known', bug.symptom];
  });
  return columns(rows.map((row) => row.map((cell = '') => inline(cell))));
}

/** A bug with no record is known only by the check's note. */
function unrecordedAbsences({ id, notes, bugs }: CheckResult): string[] {
  if (bugs?.some(({ listed }) => listed)) return [];
  return notes.some((note) => note.includes('listed as affected')) ? [inline(id)] : [];
}

function skipLines({ reason, remedy, ids }: SkipGroup, palette: Palette): string[] {
  return [
    `${verdictSymbols.skipped} ${inline(reason)} ${palette.dim(`(${firstFew(ids).join(', ')})`)}`,
    ...(remedy ? [`  → ${inline(remedy)}`] : []),
  ];
}

function firstFew(names: string[]): string[] {
  const all = names.map(inline);
  return all.length <= namesShown ? all : [...all.slice(0, namesShown - 1), `and ${all.length - namesShown + 1} more`];
}
