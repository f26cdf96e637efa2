import type { FoundBug } from '../../results/found-bugs.ts';
import type { ClusterIdentity } from '../../results/schema.ts';
import { factsOf, linksOf } from '../explanations.ts';
import { badge, checkLink, facts, list, reportLink } from './fragments.ts';
import { html, type Markup } from './markup.ts';

export function bugCard(bug: FoundBug, cluster: ClusterIdentity): Markup {
  return html`<article class="card bug ${bug.verdict}">
    <h2>${badge(bug.verdict)} ${bug.symptom}</h2>
    ${facts({
      ...Object.fromEntries(factsOf(bug, cluster)),
      Links: list(linksOf(bug).map(reportLink)),
      Checks: list(bug.sightings.map(({ check }) => checkLink(check.id))),
    })}
  </article>`;
}
