// Writes docs/checks.md from the catalogue. Its test keeps the page current; `npm run docs:checks` updates it.
import { rangeOf } from '../harness/bugs/bugs.ts';
import { sharersOf, judgementsBrokenBy, type LoadedBug, type LoadedCheck } from '../harness/check/check.ts';
import { areaOf } from '../harness/results/verdicts.ts';
import { table } from './markdown-table.ts';

const introduction = `# The checks

<!-- Generated from the catalogue by \`npm run docs:checks\`. Do not edit. -->

Each check is a reported bug, written as the rule that it broke. Slow checks run only with \`--slow\` and in a
certification. To go from a symptom or a report's number to its check, see [the bugs](catalogue.md).

An affected range is **measured** where the bug was seen on a running cluster, and **read** where a report, a changelog
or the source says so. A range only chooses between \`fail\` and \`known-bug\`; it never decides whether a check is red.

The tables give the proofs that each check declares, which \`relapse prove\` tries. [Proof](proof.md) explains the
levels and has the outcome, with any judgement that has never been seen red.`;

interface DeclaredProof {
  judgement: string;
  level: string;
  how: string;
}

export function checksPage(catalogue: LoadedCheck[]): string {
  const areas = [...new Set(catalogue.map(({ id }) => areaOf(id)))];
  const checksIn = (area: string): LoadedCheck[] => catalogue.filter(({ id }) => areaOf(id) === area);
  const slowCount = (checks: LoadedCheck[]): number => checks.filter(({ slow }) => slow).length;
  const counts = (checks: LoadedCheck[]): string[] =>
    [checks.length - slowCount(checks), slowCount(checks), checks.filter((check) => sharersOf(check)).length].map(
      String,
    );
  const overview = table(
    ['Area', 'Quick', 'Slow', 'Run apart'],
    [...areas.map((area) => [`[${area}](#${area})`, ...counts(checksIn(area))]), ['All', ...counts(catalogue)]],
  );
  const rulesIn = (area: string): string =>
    checksIn(area)
      .map((check) => `- [${check.id.slice(area.length + 1)}](#${anchorOf(check)}): ${check.rule}`)
      .join('\n');
  const sections = areas.flatMap((area) => [
    `## ${area}`,
    rulesIn(area),
    ...checksIn(area).flatMap((one) => entry(one, catalogue)),
  ]);
  return `${[introduction, overview, ...sections].join('\n\n')}\n`;
}

/** As GitHub makes it from the check's heading. */
export function anchorOf({ id, slow }: LoadedCheck): string {
  return id.replace('/', '') + (slow ? '-slow' : '');
}

function entry(check: LoadedCheck, catalogue: LoadedCheck[]): string[] {
  const { id, rule, reports, slow, subject, needs = [], podSecurity = 'restricted', knownBugs = [] } = check;
  const needed = [
    ...needs.map(({ name }) => name),
    ...(podSecurity === 'restricted' ? [] : [`the ${podSecurity} Pod Security level`]),
    ...(sharersOf(check) === true ? ['the cluster to itself'] : []),
  ];
  const facts = [
    `Reports: ${reports.map(reportLink).join(', ') || 'none'}`,
    ...(subject === 'operator' ? ['Subject: an operator, real or reference'] : []),
    `Needs: ${needed.join('; ') || 'nothing special'}`,
    ...(knownBugs.length > 0 ? knownBugs.map(affected) : ['Affected: no Kubernetes release is listed']),
  ];
  const proofs = proofsOf(check, catalogue).map(({ judgement, level, how }) => [judgement, level, how]);
  return [
    `### ${id}${slow ? ' (slow)' : ''}`,
    rule,
    facts.map((fact) => `- ${fact}`).join('\n'),
    proofs.length > 0 ? table(['Judgement', 'Level', 'Red when'], proofs) : 'It declares no proof.',
  ];
}

function affected({ record, measured }: LoadedBug): string {
  const seen = measured.length > 0 ? `\`${measured.join(' || ')}\` (measured), ` : '';
  return `Affected: ${record.component} ${seen}\`${rangeOf(record)}\` (read)`;
}

function proofsOf({ id, knownBugs = [], faults = [] }: LoadedCheck, catalogue: LoadedCheck[]): DeclaredProof[] {
  const each = (source: Pick<LoadedBug, 'breaks'>, level: string, how: string): DeclaredProof[] =>
    judgementsBrokenBy(source).map((judgement) => ({ judgement, level, how }));
  // As in `relapse prove`, a range that was only read proves nothing.
  const measured = (bugs: LoadedBug[] = []): LoadedBug[] => bugs.filter((bug) => bug.measured.length > 0);
  const green = ({ twin, lookalike }: LoadedBug): string =>
    (twin ? `its twin \`${twin}\` is green` : 'green on an unlisted one') +
    (lookalike ? `; not excused when ${lookalike.name}` : '');
  const proofs = [
    ...measured(knownBugs).flatMap((bug) => each(bug, 'release', `on a measured release; ${green(bug)}`)),
    ...catalogue.flatMap((other) =>
      measured(other.knownBugs)
        .filter(({ twin }) => twin === id)
        .flatMap((bug) => each(bug, 'release', `never here: this is the green twin of \`${other.id}\``)),
    ),
    ...faults.flatMap((fault) => each(fault, fault.level, fault.name)),
  ];
  const judgements = [...new Set(proofs.map(({ judgement }) => judgement))];
  return judgements.flatMap((name) => proofs.filter(({ judgement }) => judgement === name));
}

function reportLink(url: string): string {
  const issue = /github\.com\/[^/]+\/([^/]+)\/(?:issues|pull)\/(\d+)$/.exec(url);
  const bug = /bugzilla.*\bid=(\d+)$/.exec(url);
  if (issue) return `[${issue[1]}#${issue[2]}](${url})`;
  return bug ? `[Bugzilla ${bug[1]}](${url})` : `<${url}>`;
}
