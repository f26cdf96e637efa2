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

/** A bug's id may hold a "#" or be a whole address, and may equal the id of a check. */
export function bugAnchor(id: string): string {
  return `bug:${id.replace(/[^\w./-]+/g, '-')}`;
}

export function bugLink(id: string, label: Content): Markup {
  return html`<a href="#${bugAnchor(id)}">${label}</a>`;
}

export function tag(text: string, className = ''): Markup {
  return html`<span class="tag ${className}">${text}</span> `;
}

interface Entry {
  kind: 'bug' | 'check';
  id: string;
  verdict: Verdict;
  /** In place of the verdict's own. */
  label?: string;
  open: boolean;
  /** The filters that show it, besides those of its verdict. */
  views?: string[];
  /** Found by a search, like the words that it shows. */
  keywords: string[];
  title: Content;
  aside?: Content;
  body: Content;
}

/** A row that opens, and that the filters, the search and the address all know. */
export function entry({ kind, id, verdict, label, open, views = [], keywords, title, aside, body }: Entry): Markup {
  return html`<details
    class="entry ${kind} ${verdict}"
    id="${id}"
    data-verdict="${verdict}"
    data-views="${views.join(' ')}"
    data-search="${keywords.join(' ')}"
    ${open && html`open`}
  >
    <summary>
      ${badge(verdict, label)}
      <span class="title">${title}</span>
      <span class="took">${aside}</span>
    </summary>
    <div class="body">${body}</div>
  </details>`;
}

export function inARow(items: readonly Content[]): Content {
  return items.map((item, index) => [index > 0 && ', ', item]);
}
