import { duration } from '../base/durations.ts';
import type { Certification } from '../results/certification.ts';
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
import { findingsOf, runDescription, type SkipGroup } from './findings.ts';
import { bullets, code, icons, link, section, table, text, verdict } from './markdown-text.ts';
import { lines, paragraphs } from './terminal-text.ts';
import { buildFacts, clusterDescription, referenceCaveat, roundsTally, verdictCount } from './wording.ts';

/** GitHub-flavoured Markdown, for GITHUB_STEP_SUMMARY. */
export function summaryMarkdown(results: Results, certification?: Certification): string {
  const findings = findingsOf(results);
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
    section('Bugs found', table(['Verdict', 'Check', 'Rule', 'What happened', 'Reported'], bugs.map(bugRow))),
    section(
      'Inconclusive',
      inconclusive.map(({ id, reason }) => `- ${code(id)}: ${text(reason)}`),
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

function bugRow(check: CheckResult): string[] {
  const subject = check.subjectKind === 'cluster' ? '' : ` (${text(check.subject)})`;
  const reports = check.reports.map(link).join(', ');
  return [verdict(check.verdict), code(check.id) + subject, text(check.rule), text(check.reason), reports];
}

function skipRow({ reason, remedy = '', ids }: SkipGroup): string[] {
  return [text(reason), text(remedy), ids.map(code).join(', ')];
}

function passesBlock(passes: CheckResult[]): string[] {
  if (passes.length === 0) return [];
  const rows = passes.map(({ id, rule, subject }) => [code(id), text(rule), text(subject)]);
  const summary = `<details><summary>${verdictCount('pass', passes.length)}</summary>`;
  return [summary, '', ...table(['Check', 'Rule', 'Subject'], rows), '', '</details>'];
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
