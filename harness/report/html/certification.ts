import type { Certification } from '../../results/certification.ts';
import {
  areaCoverage,
  ownReasons,
  resultLabels,
  resultTones,
  waiversByStatus,
  waiverTerms,
} from '../certification-wording.ts';
import { badge, checkLink, facts, list } from './fragments.ts';
import { html, type Markup } from './markup.ts';

export function certificationCard(certification: Certification): Markup {
  const { areas, reasons, knownBugs, notAssessed, declaration } = certification;
  const rows = areas.map(
    (area) =>
      html`<tr>
        <td>${badge(resultTones[area.result], resultLabels[area.result])}</td>
        <td><strong>${area.area}</strong></td>
        <td>${areaCoverage(area)}${list(ownReasons(area, certification))}</td>
      </tr>`,
  );
  const bugs = knownBugs.map(
    ({ id, rule, waived }) => html`${checkLink(id)} (${waived ? 'waived' : 'not waived'}): ${rule}`,
  );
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
      'Not assessed': notAssessed.join(', '),
      'Known bugs': list(bugs),
      Waivers: list(waivers),
    })}
  </section>`;
}
