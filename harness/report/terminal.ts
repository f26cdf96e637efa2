import { join } from 'node:path';
import { duration } from '../base/durations.ts';
import type { CheckResult, Results } from '../results/schema.ts';
import { describeFailure } from './failure.ts';
import { findingsOf, runDescription, type SkipGroup } from './findings.ts';
import { inVerdictColour, paletteFor, type Palette } from './palette.ts';
import { inline, paragraphs, titled } from './terminal-text.ts';
import {
  clusterDescription,
  referenceCaveat,
  roundsTally,
  verdictCount,
  verdictLabels,
  verdictSymbols,
} from './wording.ts';

const namesShown = 4;

export function failureText(check: CheckResult, folder = '.'): string {
  return describeFailure(check, folder, paletteFor(process.stdout));
}

/** The outcome comes last, where the eye lands and where it stays on screen however many bugs were found. */
export function summaryText(results: Results, folder: string): string {
  const palette = paletteFor(process.stdout);
  const { headline, counts, bugs, inconclusive, skips, varied, referencePasses, cutShort } = findingsOf(results);
  const section = (title: string, block: string[]): string[] => titled(palette.bold(title), block);
  const tally = counts.map(({ verdict, count }) => inVerdictColour(palette, verdict, verdictCount(verdict, count)));
  const run = `${runDescription(results)} in ${duration(results.durationMs)}`;
  return paragraphs(
    [
      ...section(
        'Bugs found',
        bugs.flatMap((check) => bugLines(check, palette)),
      ),
      ...section(
        'Inconclusive',
        inconclusive.map((check) => `${marked(check, palette)}: ${inline(check.reason)}`),
      ),
      ...section(
        'Skipped',
        skips.flatMap((group) => skipLines(group, palette)),
      ),
      ...section(
        'Verdict varied between rounds',
        varied.map((check) => `${inline(check.id)}: ${roundsTally(check)}`),
      ),
      ...titled(
        `${referenceCaveat(referencePasses.length)}:`,
        referencePasses.length > 0 ? [referencePasses.map(({ id }) => inline(id)).join(', ')] : [],
      ),
      ...section('Left in the cluster (relapse clean tries again)', firstFew(results.leftovers)),
    ],
    [
      ...(cutShort ? [palette.yellow(cutShort)] : []),
      `${palette.bold(inVerdictColour(palette, headline.tone, headline.text))}: ${inline(clusterDescription(results.cluster))}`,
      tally.length > 0 ? `${run}: ${tally.join(', ')}` : run,
      `Report: ${inline(join(folder, 'report.html'))}`,
    ],
  );
}

function marked({ id, verdict }: CheckResult, palette: Palette): string {
  return `${inVerdictColour(palette, verdict, verdictSymbols[verdict])} ${inline(id)}`;
}

function bugLines(check: CheckResult, palette: Palette): string[] {
  const subject = check.subjectKind === 'cluster' ? '' : `, ${inline(check.subject)}`;
  const label = inVerdictColour(palette, check.verdict, `(${verdictLabels[check.verdict]}${subject})`);
  const links = check.reports.map((report) => palette.dim(inline(report)));
  return [[marked(check, palette), label, ...links].join(' '), `  ${inline(check.rule)}`];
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
