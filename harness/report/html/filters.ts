import { passesWithShortcuts } from '../caveats.ts';
import type { Findings } from '../findings.ts';
import { verdictLabels } from '../wording.ts';
import { html, type Content, type Markup } from './markup.ts';

/** Hidden until filter.js brings it to life. Each choice counts checks, as the tally does. */
export function filters({ counts, checks }: Findings): Markup {
  const choice = (value: string, label: string, count: number): Content =>
    (count > 0 || value === 'all') &&
    html`<label class="${value}">
      <input type="radio" name="verdict" value="${value}" ${value === 'all' && html`checked`} />
      ${label} <b>${count}</b>
    </label>`;
  return html`<form class="filters" role="search" hidden>
      <input type="search" name="text" aria-label="Search bugs and checks" placeholder="Search: outage, kubelet…" />
      <button type="button" class="expand">Expand all</button>
      <div class="choices">
        ${choice('all', 'all checks', checks.length)}
        ${choice('not-passed', 'did not pass', checks.filter(({ verdict }) => verdict !== 'pass').length)}
        ${counts.map(({ verdict, count }) => choice(verdict, verdictLabels[verdict], count))}
        ${choice('shortcut', 'pass with a shortcut', passesWithShortcuts(checks).length)}
      </div>
    </form>
    <p class="shown" role="status"></p>`;
}
