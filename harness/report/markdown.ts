import { duration } from '../base/durations.ts';
import type { Certification } from '../results/certification.ts';
import type { FoundBug } from '../results/found-bugs.ts';
import type { Gate } from '../results/gate.ts';
import type { CheckResult, Results } from '../results/schema.ts';
import {
  areaCoverage,
  certificationHeadline,
  declaredBugTerms,
  exemptionOutcome,
  ownChecksOnly,
  ownReasons,
  productName,
  resultLabels,
  resultTones,
  skipAdvice,
  waiversByStatus,
} from './certification-wording.ts';
import { absentLead, factsOf, linksOf, secondAttemptsLead, termsIn, whatToTry } from './explanations.ts';
import { findingsOf, runDescription, type SkipGroup } from './findings.ts';
import { bullets, code, icons, link, section, table, text, verdict } from './markdown-text.ts';
import { lines, paragraphs } from './terminal-text.ts';
import { buildFacts, clusterDescription, referenceCaveat, roundsTally, verdictCount } from './wording.ts';

/** GitHub-flavoured Markdown, for GITHUB_STEP_SUMMARY. */
export function summaryMarkdown(results: Results, certification?: Certification, gate: Gate = {}): string {
  const findings = findingsOf(results, gate);
  const { counts, checks, bugs, inconclusive, skips, varied, referencePasses, cutShort } = findings;
  const headline = certification ? certificationHeadline(certification) : findings.headline;
  const tally = counts.map((entry) => verdictCount(entry.verdict, entry.count)).join(', ');
  const passes = checks.filter((check) => check.verdict === 'pass');
  const document = paragraphs(
    [`## ${icons[headline.tone]} kube-relapse: ${headline.text}`],
    [text(clusterDescription(results.cluster))],
    bullets(buildFacts(results.cluster).map((fact) => fact.join(': '))),
    [`${runDescription(results)} in ${duration(results.durationMs)}${tally && `: ${tally}`}`],
    cutShort ? [`> **${cutShort}**`] : [],
    referencePasses.length > 0
      ? [`${referenceCaveat(referencePasses.length)}: ${referencePasses.map(({ id }) => code(id)).join(', ')}`]
      : [],
    ...(certification ? certificationBlocks(certification) : []),
    ...bugs.map((bug) => bugBlock(bug, results)),
    section(
      'Newly broken',
      findings.newlyBroken.map((id) => `- ${code(id)}`),
    ),
    section(
      absentLead,
      findings.absent.map(({ symptom, report }) => `- ${text(symptom)}: ${link(report)}`),
    ),
    section('Could not be judged', [
      ...inconclusive.map(({ id, reason }) => `- ${code(id)}: ${text(reason)}`),
      ...(inconclusive.length > 0 ? ['', text([...new Set(inconclusive.flatMap(termsIn)), whatToTry].join(' '))] : []),
    ]),
    section(
      secondAttemptsLead,
      findings.secondAttempts.map(({ id, reason }) => `- ${code(id)}: ${text(reason)}`),
    ),
    section(
      'Excluded',
      findings.excluded.map((id) => `- ${code(id)}`),
    ),
    section('Skipped', table(['Reason', 'To turn them on', 'Checks'], skips.map(skipRow))),
    section(
      'Verdict varied between rounds',
      varied.map((check) => `- ${code(check.id)}: ${roundsTally(check)}`),
    ),
    section('Left in the cluster', bullets(results.leftovers)),
    passesBlock(passes),
  );
  return `${document}\n`;
}

function bugBlock(bug: FoundBug, { cluster }: Results): string[] {
  const links = linksOf(bug).map(link).join(', ');
  return section(`${verdict(bug.verdict)}: ${text(bug.symptom)}`, [
    ...factsOf(bug, cluster).map(([label, fact]) => `- ${text(`${label}: ${fact}`)}`),
    ...(links ? [`- Links: ${links}`] : []),
    `- Checks: ${bug.sightings.map(({ check }) => code(check.id)).join(', ')}`,
  ]);
}

function skipRow({ reason, remedy = '', ids }: SkipGroup): string[] {
  return [text(reason), text(remedy), ids.map(code).join(', ')];
}

function passesBlock(passes: CheckResult[]): string[] {
  if (passes.length === 0) return [];
  const rows = passes.map(({ id, rule, subject }) => [code(id), text(rule), text(subject)]);
  const summary = `<details><summary>${verdictCount('pass', passes.length)}</summary>`;
  return [summary, '', ...table(['Check', 'Rule', 'Judged'], rows), '', '</details>'];
}

function certificationBlocks(certification: Certification): string[][] {
  const { areas, reasons, notAssessed, declaration, knownBugs, notApplicable = [] } = certification;
  const product = productName(certification);
  const areaRows = areas.map((area) => [
    text(area.area),
    `${icons[resultTones[area.result]]} ${resultLabels[area.result]}`,
    areaCoverage(area),
    ownReasons(area, certification).map(text).join('<br>'),
  ]);
  const waiverRows = waiversByStatus(certification).map(({ status, check, owner, expires, reason }) => [
    status,
    code(check),
    ...[owner, expires, reason].map(text),
  ]);
  const exemptionRows = notApplicable.map((use) => [code(use.name), text(use.reason), text(exemptionOutcome(use))]);
  const declaredBugs = knownBugs
    .flatMap(({ declaredByConfig = [] }) => declaredByConfig)
    .map((bug) => `- ${code(bug.check)}: ${link(bug.report)}, ${text(declaredBugTerms(bug))}`);
  const skips = skipAdvice(certification);
  return [
    section(
      'Certification',
      bullets([
        ...(product ? [`Product: ${product}`] : []),
        `Profile: ${declaration.profile}`,
        ...(certification.builtInChecks === false ? [`Checks: ${ownChecksOnly}`] : []),
        ...reasons.map((reason) => `Reason: ${reason}`),
        ...(notAssessed.length > 0 ? [`Not assessed: ${notAssessed.join(', ')}`] : []),
      ]),
    ),
    table(['Area', 'Result', 'Assessed by', 'Reasons'], areaRows),
    skips ? [skips.advice, '', ...lines(skips.yaml.join('\n')).map((line) => `    ${line}`)] : [],
    section('Declared not applicable', table(['Area or check', 'Reason', 'In this run'], exemptionRows)),
    section('Known bugs of this build', declaredBugs),
    section('Waivers', table(['Status', 'Check', 'Owner', 'Expiry', 'Reason'], waiverRows)),
  ];
}
