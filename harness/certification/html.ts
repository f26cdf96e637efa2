import { badge, checkLink, facts, list, reportLink, verbatim } from '../report/html/fragments.ts';
import { html, type Markup } from '../report/html/markup.ts';
import type { Certification } from './rules.ts';
import {
  areaCoverage,
  declaredBugTerms,
  exemptionOutcome,
  knownBugStatus,
  ownChecksOnly,
  ownReasons,
  resultLabels,
  resultTones,
  skipAdvice,
  waiverAdvice,
  waiversByStatus,
  waiverTerms,
} from './wording.ts';

export function certificationCard(certification: Certification): Markup {
  const { areas, reasons, knownBugs, notAssessed, declaration, notApplicable = [] } = certification;
  const rows = areas.map(
    (area) =>
      html`<tr>
        <td>${badge(resultTones[area.result], resultLabels[area.result])}</td>
        <td><strong>${area.area}</strong></td>
        <td>${areaCoverage(area)}${list(ownReasons(area, certification))}</td>
      </tr>`,
  );
  const bugs = knownBugs.map((entry) => {
    const { id, rule, declaredByConfig = [] } = entry;
    const declared = declaredByConfig.map((bug) => html`<br />${reportLink(bug.report)}: ${declaredBugTerms(bug)}`);
    return html`${checkLink(id)} (${knownBugStatus(entry).text}): ${rule}${declared}`;
  });
  const exemptions = notApplicable.map(
    (use) => html`<code>${use.name}</code>: ${use.reason} (${exemptionOutcome(use)})`,
  );
  const skips = skipAdvice(certification);
  const unwaived = waiverAdvice(certification);
  const waivers = waiversByStatus(certification).map(
    (waiver) =>
      html`<strong>${waiver.status}</strong> <code>${waiver.check}</code> (${waiverTerms(waiver)}): ${waiver.reason}`,
  );
  return html`<section class="card">
    <h2>Certification</h2>
    <table class="areas">
      ${rows}
    </table>
    ${facts({
      Reasons: list(reasons),
      Profile: declaration.profile,
      Checks: certification.builtInChecks === false && ownChecksOnly,
      'Not assessed': notAssessed.join(', '),
      'Not applicable': list(exemptions),
      'Undeclared skips': skips && html`${skips.advice}<br />${verbatim(skips.yaml.join('\n'))}`,
      'Known bugs': list(bugs),
      Waivers: list(waivers),
      'Missing waivers': unwaived && html`${unwaived.advice}<br />${verbatim(unwaived.yaml.join('\n'))}`,
    })}
  </section>`;
}
