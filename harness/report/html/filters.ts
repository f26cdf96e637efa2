import { passesWithShortcuts } from '../caveats.ts';
import type { Findings } from '../findings.ts';
import { verdictLabels } from '../wording.ts';
import { html, type Markup } from './markup.ts';

/** Each choice counts checks, as the tally does. */
export function filters({ counts, checks }: Findings): Markup {
  return filterForm('Search bugs and checks', [
    { value: 'all', label: 'all checks', count: checks.length },
    { value: 'not-passed', label: 'did not pass', count: checks.filter(({ verdict }) => verdict !== 'pass').length },
    ...counts.map(({ verdict, count }) => ({ value: verdict, label: verdictLabels[verdict], count })),
    { value: 'shortcut', label: 'pass with a shortcut', count: passesWithShortcuts(checks).length },
  ]);
}

/** Hidden until filter.js brings it to life. */
export function filterForm(purpose: string, choices: { value: string; label: string; count: number }[]): Markup {
  const labels = choices.map(
    ({ value, label, count }) =>
      (count > 0 || value === 'all') &&
      html`<label class="${value}">
        <input type="radio" name="verdict" value="${value}" ${value === 'all' && html`checked`} />
        ${label} <b>${count}</b>
      </label>`,
  );
  return html`<form class="filters" role="search" hidden>
      <input type="search" name="text" aria-label="${purpose}" placeholder="Search: outage, kubelet…" />
      <button type="button" class="expand">Expand all</button>
      <div class="choices">${labels}</div>
    </form>
    <p class="shown" role="status"></p>`;
}
