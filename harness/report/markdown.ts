import { duration } from '../base/durations.ts';
import type { FoundBug } from '../results/found-bugs.ts';
import type { Gate } from '../results/gate.ts';
import type { CheckResult, Results } from '../results/schema.ts';
import { labelledLinks } from './bug-links.ts';
import {
  aboutMeaning,
  hasEstimatedFix,
  passesWithShortcuts,
  referenceMeaning,
  shortcutCaveat,
  shortcutMeaning,
} from './caveats.ts';
import type { Cover } from './cover.ts';
import { absentLead, factsOf, secondAttemptsLead } from './explanations.ts';
import { findingsOf, runDescription, type SkipGroup } from './findings.ts';
import { bullets, code, icons, link, section, table, text, verdict } from './markdown-text.ts';
import { allowancesIn, checksBehind, obstaclesIn, type Standing } from './standing.ts';
import { paragraphs } from './terminal-text.ts';
import { buildFacts, clusterDescription, referenceCaveat, verdictCount } from './wording.ts';

/** GitHub-flavoured Markdown, for GITHUB_STEP_SUMMARY. */
export function summaryMarkdown(results: Results, gate: Gate = {}, cover?: Cover): string {
  const findings = findingsOf(results, gate);
  const { counts, checks, bugs, skips, referencePasses } = findings;
  const headline = cover?.headline ?? findings.headline;
  const tally = counts.map((entry) => verdictCount(entry.verdict, entry.count)).join(', ');
  const passes = checks.filter((check) => check.verdict === 'pass');
  const shortened = passesWithShortcuts(checks).length;
  const document = paragraphs(
    [`## ${icons[headline.tone]} kube-relapse: ${text(headline.text)}`],
    [text(clusterDescription(results.cluster))],
    bullets(buildFacts(results.cluster).map((fact) => fact.join(': '))),
    [`${runDescription(results)} in ${duration(results.durationMs)}${tally && `: ${tally}`}`],
    ...obstaclesIn(findings).map(standingBlock),
    ...(cover?.markdown ?? []),
    ...allowancesIn(findings).map(standingBlock),
    ...bugs.map((bug) => bugBlock(bug, results)),
    section(
      absentLead,
      findings.absent.map(({ symptom, report }) => `- ${text(symptom)}: ${link(report)}`),
    ),
    section(
      secondAttemptsLead,
      findings.secondAttempts.map(({ id, reason }) => `- ${code(id)}: ${text(reason)}`),
    ),
    section(
      'Excluded',
      findings.excluded.map((id) => `- ${code(id)}`),
    ),
    section('Skipped', table(['Reason', 'To turn them on', 'Checks'], skips.map(skipRow))),
    section('Left in the cluster', results.leftovers.length > 1 ? bullets(results.leftovers) : []),
    section('What the passes do not say', [
      ...(referencePasses.length > 0
        ? [
            `- ${referenceCaveat(referencePasses.length)}: ${referencePasses.map(({ id }) => code(id)).join(', ')}. ${referenceMeaning}`,
          ]
        : []),
      ...(shortened > 0 ? [`- ${shortcutCaveat(shortened)}, as the table below shows. ${shortcutMeaning}`] : []),
    ]),
    passesBlock(passes),
  );
  return `${document}\n`;
}

function standingBlock({ title, tone, groups, terms }: Standing): string[] {
  const items = groups.flatMap(({ reasons, nextStep }) => [
    ...reasons.map((reason) => {
      const behind = checksBehind(reason).map(code).join(', ');
      return `- ${code(reason.name)}: ${text(reason.text)}${behind && ` (${behind})`}`;
    }),
    ...(nextStep
      ? [`  - **Next step${reasons.length > 1 ? ` for these ${reasons.length}` : ''}:** ${text(nextStep)}`]
      : []),
  ]);
  return section(`${icons[tone]} ${title}`, [paragraphs(items, terms.map(text))]);
}

function bugBlock(bug: FoundBug, { cluster }: Results): string[] {
  return section(`${verdict(bug.verdict)}: ${text(bug.symptom)}`, [
    ...factsOf(bug, cluster).map(([label, fact]) => {
      const note = label === 'Fixed in' && hasEstimatedFix(bug, cluster) ? `. ${aboutMeaning}` : '';
      return `- ${text(`${label}: ${fact}${note}`)}`;
    }),
    ...labelledLinks(bug).map(([label, addresses]) => `- ${label}: ${addresses.map(link).join(', ')}`),
    `- Checks: ${bug.sightings.map(({ check }) => code(check.id)).join(', ')}`,
  ]);
}

function skipRow({ reason, remedy = '', ids }: SkipGroup): string[] {
  return [text(reason), text(remedy), ids.map(code).join(', ')];
}

function passesBlock(passes: CheckResult[]): string[] {
  if (passes.length === 0) return [];
  const rows = passes.map(({ id, rule, subject, shortcuts }) => [
    code(id),
    text(rule),
    text(subject),
    text(shortcuts.join(' ')),
  ]);
  const summary = `<details><summary>${verdictCount('pass', passes.length)}</summary>`;
  return [summary, '', ...table(['Check', 'Rule', 'Judged', 'Shortcuts'], rows), '', '</details>'];
}
