import type { Cover } from '../report/cover.ts';
import { bullets, code, icons, link, section, table, text } from '../report/markdown-text.ts';
import { lines } from '../report/terminal-text.ts';
import { certificationCard } from './html.ts';
import type { Certification } from './rules.ts';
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
} from './wording.ts';

export function coverOf(certification: Certification): Cover {
  return {
    headline: certificationHeadline(certification),
    product: productName(certification),
    html: certificationCard(certification),
    markdown: certificationBlocks(certification),
  };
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
    section('Waivers', table(['Status', 'Bug or check', 'Owner', 'Expiry', 'Reason'], waiverRows)),
  ];
}
