import { inVerdictColour, paletteFor, type Palette } from '../report/palette.ts';
import { columns, indented, inline, lines, paragraphs, titled } from '../report/terminal-text.ts';
import { buildFacts, clusterDescription, verdictSymbols } from '../report/wording.ts';
import type { Certification } from './rules.ts';
import {
  areaCoverage,
  certificationHeadline,
  declaredBugTerms,
  exemptionOutcome,
  knownBugStatus,
  ownChecksOnly,
  ownReasons,
  productName,
  resultLabels,
  resultTones,
  skipAdvice,
  waiverAdvice,
  waiversByStatus,
  waiverTerms,
} from './wording.ts';

export function certificationText(certification: Certification): string {
  const palette = paletteFor(process.stdout);
  const { knownBugs, notAssessed, reasons, cluster, declaration, suiteVersion, notApplicable = [] } = certification;
  const { tone, text } = certificationHeadline(certification);
  const product = productName(certification);
  const bugs = knownBugs.flatMap((entry) => {
    const { id, rule, reports, declaredByConfig = [] } = entry;
    const status = knownBugStatus(entry);
    const label = `(${inline(status.text)})`;
    return [
      [inline(id), status.blocks ? palette.red(label) : label, ...reports.map(inline)].join(' '),
      `  ${inline(rule)}`,
      ...declaredByConfig.map((bug) => `  ${inline(`${bug.report}: ${declaredBugTerms(bug)}`)}`),
    ];
  });
  const exemptions = notApplicable.flatMap((use) => [
    inline(`${use.name}: ${use.reason}`),
    `  ${palette.dim(inline(exemptionOutcome(use)))}`,
  ]);
  const nextSteps = [waiverAdvice(certification), skipAdvice(certification)].flatMap((step) => step ?? []);
  const waivers = waiversByStatus(certification).map((waiver) => [
    waiver.status === 'applied' ? waiver.status : palette.yellow(waiver.status),
    inline(`${waiver.check} (${waiverTerms(waiver)}): ${waiver.reason}`),
  ]);
  return paragraphs(
    titled(palette.bold('Areas'), areaLines(certification, palette)),
    notAssessed.length > 0 ? [`${palette.bold('Not assessed:')} ${notAssessed.map(inline).join(', ')}`] : [],
    titled(palette.bold('Declared not applicable'), exemptions),
    titled(palette.bold('Known bugs'), bugs),
    titled(palette.bold('Waivers'), columns(waivers)),
    ...nextSteps.map(({ advice, yaml }) => titled(advice, lines(yaml.join('\n')))),
    [
      palette.bold(inVerdictColour(palette, tone, text)),
      ...indented(
        columns([
          ['Result', certification.result],
          ...reasons.map((reason) => ['Reason', inline(reason)]),
          ...(product ? [['Product', inline(product)]] : []),
          ['Cluster', inline(clusterDescription(cluster))],
          ...buildFacts(cluster).map((fact) => fact.map(inline)),
          ['Suite', `kube-relapse ${inline(suiteVersion)}, ${declaration.profile} profile`],
          ...(certification.builtInChecks === false ? [['Checks', ownChecksOnly]] : []),
        ]),
      ),
    ],
  );
}

function areaLines(certification: Certification, palette: Palette): string[] {
  const headings = columns(
    certification.areas.map((area) => {
      const tone = resultTones[area.result];
      const label = inVerdictColour(palette, tone, `${verdictSymbols[tone]} ${resultLabels[area.result]}`);
      return [label, inline(area.area), palette.dim(areaCoverage(area))];
    }),
  );
  return certification.areas.flatMap((area, index) => [
    headings[index] ?? '',
    ...ownReasons(area, certification).map((reason) => `    ${inline(reason)}`),
  ]);
}
