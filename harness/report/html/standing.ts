import type { Reason } from '../../results/gate.ts';
import type { Results } from '../../results/schema.ts';
import type { Findings } from '../findings.ts';
import { allowancesIn, checksBehind, obstaclesIn, type ReasonGroup, type Standing } from '../standing.ts';
import { counted } from '../wording.ts';
import { fixTag } from './bugs.ts';
import { bugLink, checkLink, inARow } from './fragments.ts';
import { html, type Content, type Markup } from './markup.ts';

/** As many as fit under the headline on a phone. What blocks and what is in doubt share them. */
const reasonsShown = 6;

/** What blocks or is in doubt, by name. */
export function obstacles(results: Results, findings: Findings): Content {
  const all = obstaclesIn(findings);
  return all.map(({ title, tone, groups, terms }) => {
    const reasons = groups.flatMap((group) => group.reasons);
    const room = reasonsShown / all.length;
    // "1 more" would take the room of the one that it hides.
    const rest = reasons.length > room + 1 ? reasons.slice(room) : [];
    const part = (isRest: boolean): Content =>
      groups.map((group) => {
        const own = group.reasons.filter((reason) => rest.includes(reason) === isRest);
        return reasonList({ ...group, reasons: own }, results, findings);
      });
    return html`<section class="standing ${tone}">
      <h2>${title}</h2>
      ${part(false)}
      ${
        rest.length > 0 &&
        html`<details>
          <summary>${rest.length} more: ${rest.map(({ name }) => name).join(', ')}</summary>
          ${part(true)}
        </details>`
      }
      ${terms.length > 0 && html`<small>${terms.join(' ')}</small>`}
    </section>`;
  });
}

export function allowances(results: Results, findings: Findings): Content {
  return allowancesIn(findings).map(
    ({ title, tone, groups }: Standing) =>
      html`<details class="notice ${tone}">
        <summary><strong>${title}</strong></summary>
        ${groups.map((group) => reasonList(group, results, findings))}
      </details>`,
  );
}

function reasonList({ reasons, nextStep }: ReasonGroup, results: Results, findings: Findings): Content {
  if (reasons.length === 0) return undefined;
  return html`<div class="reasons">
    <ul>
      ${reasons.map((reason) => reasonItem(reason, results, findings))}
    </ul>
    ${nextStep && html`<p class="next-step"><strong>Next step:</strong> ${nextStep}</p>`}
  </div>`;
}

function reasonItem(reason: Reason, { cluster }: Results, { bugs, checks }: Findings): Markup {
  const { name, text } = reason;
  const hasCard = (id: string): boolean => checks.some((check) => check.id === id);
  const bug = bugs.find(({ id }) => id === name);
  if (hasCard(name) || bug) {
    const link = hasCard(name) ? checkLink(name) : bugLink(name, html`<code>${name}</code>`);
    return html`<li>${link} ${bug && fixTag(bug, cluster)}<span class="brief">${text}</span></li>`;
  }
  const behind = checksBehind(reason).map((id) => (hasCard(id) ? checkLink(id) : html`<code>${id}</code>`));
  return html`<li>
    <strong class="sentence">${name}</strong> ${text}
    ${
      behind.length > 0 &&
      html`<details>
        <summary>${counted(behind.length, 'check')}</summary>
        ${inARow(behind)}
      </details>`
    }
  </li>`;
}
