import { impacts } from '../../bugs/bugs.ts';
import type { FoundBug } from '../../results/found-bugs.ts';
import type { Decision, Reason } from '../../results/gate.ts';
import type { ClusterIdentity } from '../../results/schema.ts';
import { labelledLinks } from '../bug-links.ts';
import { aboutMeaning, fixOf, hasEstimatedFix } from '../caveats.ts';
import { factsOf, milestoneText } from '../explanations.ts';
import { bugAnchor, checkLink, entry, facts, list, reportLink, tag } from './fragments.ts';
import { html, type Content, type Markup } from './markup.ts';

export function bugCard(
  bug: FoundBug,
  cluster: ClusterIdentity,
  decision: Decision,
  { open }: { open: boolean },
): Markup {
  const { record, verdict, symptom, sightings } = bug;
  const told: Record<string, Content> = Object.fromEntries(factsOf(bug, cluster));
  if (hasEstimatedFix(bug, cluster)) told['Fixed in'] = html`${told['Fixed in']}<small>${aboutMeaning}</small>`;
  const links = labelledLinks(bug).map(([label, addresses]): [string, Content] => [
    label,
    list(addresses.map(reportLink)),
  ]);
  return entry({
    kind: 'bug',
    id: bugAnchor(bug.id),
    verdict,
    open,
    keywords: bugKeywords(bug),
    title: html`<span class="lead-line">${symptom}</span>
      <code>${bug.id}</code> ${decisionTags(bug, decision)}${impactTag(bug)}${fixTag(bug, cluster)}`,
    body: facts({
      ...told,
      Component: record?.component,
      ...Object.fromEntries(links),
      Checks: list(sightings.map(({ check }) => checkLink(check.id))),
      Shortcuts: list([...new Set(sightings.flatMap(({ check }) => check.shortcuts))]),
    }),
  });
}

function decisionTags({ id }: FoundBug, { blockers, waived, inBaseline }: Decision): Content {
  const isAmong = (reasons: Reason[]): boolean => reasons.some(({ name }) => name === id);
  return [
    isAmong(blockers) && tag('blocks', 'blocks'),
    isAmong(waived) && tag('waived'),
    isAmong(inBaseline) && tag('in the baseline too'),
  ];
}

function impactTag({ record }: FoundBug): Content {
  return record && tag(impacts[record.impact], ['data-loss', 'outage'].includes(record.impact) ? 'grave' : undefined);
}

export function fixTag(bug: FoundBug, cluster: ClusterIdentity): Content {
  if (bug.verdict !== 'known-bug' || !bug.record?.listed) return undefined;
  const fix = fixOf(bug, cluster);
  return tag(fix ? `fixed in ${milestoneText(fix)}` : 'no fix known');
}

/** What people search by that the card does not spell out. */
export function bugKeywords(bug: FoundBug): string[] {
  const fixes = bug.record?.fixedIn.map(({ release }) => release) ?? [];
  return [bug.verdict, bug.record?.impact ?? '', ...fixes, ...labelledLinks(bug).flatMap(([, addresses]) => addresses)];
}
