import type { Verdict } from '../../results/schema.ts';
import { webAddress } from '../untrusted.ts';
import { reportName, verdictLabels, verdictSymbols } from '../wording.ts';
import { html, type Content, type Markup } from './markup.ts';

export function badge(tone: Verdict, label = verdictLabels[tone]): Markup {
  return html`<span class="badge ${tone}"><span aria-hidden="true">${verdictSymbols[tone]}</span> ${label}</span>`;
}

/** A definition list of the entries that have a value. */
export function facts(entries: Record<string, Content>, className = 'facts'): Markup {
  const rows = Object.entries(entries)
    .filter(([, value]) => value)
    .map(
      ([term, value]) =>
        html`<div>
          <dt>${term}</dt>
          <dd>${value}</dd>
        </div>`,
    );
  return rows.length > 0 ? html`<dl class="${className}">${rows}</dl>` : html``;
}

export function list(items: readonly Content[]): Markup | undefined {
  if (items.length === 0) return undefined;
  return html`<ul>
    ${items.map((item) => html`<li>${item}</li>`)}
  </ul>`;
}

/** Keeps the line breaks and spacing of what a cluster said. */
export function verbatim(text: string | undefined): Markup | undefined {
  return text ? html`<samp>${text}</samp>` : undefined;
}

export function reportLink(report: string): Content {
  const address = webAddress(report);
  return address ? html`<a href="${address}" rel="noreferrer">${reportName(address)}</a>` : report;
}

export function checkLink(id: string): Markup {
  return html`<a href="#${id}"><code>${id}</code></a>`;
}
