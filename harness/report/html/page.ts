import type { Gate } from '../../results/gate.ts';
import type { Results } from '../../results/schema.ts';
import { aboutMeaning, hasEstimatedFix, passesWithShortcuts, shortcutMeaning } from '../caveats.ts';
import type { Cover } from '../cover.ts';
import { findingsOf, type Findings } from '../findings.ts';
import { bugCard } from './bugs.ts';
import { checkCard } from './check.ts';
import { filters } from './filters.ts';
import { framed } from './frame.ts';
import { html, type Content } from './markup.ts';
import { notices, overview } from './overview.ts';

/** Any more, and the open cards would bury the list of the others. */
const openAtFirst = 3;

/** The whole report as one file, which loads nothing else. */
export function reportHtml(results: Results, gate: Gate = {}, cover?: Cover): string {
  const findings = { ...findingsOf(results, gate), ...(cover && { headline: cover.headline }) };
  return framed(
    findings.headline.text,
    html`${overview(results, findings, cover?.product)}
      <main>
        ${filters(findings)}
        <div class="whole-run">${notices(results, findings)} ${cover?.html}</div>
        ${bugList(findings, results)} ${checkList(findings)}
      </main>
      <footer>kube-relapse ${results.suiteVersion} · run ${results.runId}</footer>`,
  );
}

function bugList({ bugs, decision }: Findings, { cluster }: Results): Content {
  if (bugs.length === 0) return undefined;
  const isFew = bugs.length <= openAtFirst;
  const estimates = bugs.some((bug) => hasEstimatedFix(bug, cluster)) && aboutMeaning;
  return html`<section class="entries" data-noun="bug">
    <h2>Bugs found</h2>
    <p>Worst first. A known bug is on record for this release; a failure is not. ${estimates}</p>
    ${bugs.map((bug, index) => bugCard(bug, cluster, decision, { open: isFew || (index < openAtFirst && bug.verdict === 'fail') }))}
  </section>`;
}

function checkList({ checks, bugs }: Findings): Content {
  if (checks.length === 0) return undefined;
  const cards = checks.map((check, index) => {
    const found = bugs.filter(({ sightings }) => sightings.some((sighting) => sighting.check.id === check.id));
    const open = index < openAtFirst && (check.verdict === 'fail' || check.verdict === 'inconclusive');
    return checkCard(check, found, { open });
  });
  return html`<section class="entries" data-noun="check">
    <h2>Checks</h2>
    <p>Each tries the rule that a reported bug broke. ${passesWithShortcuts(checks).length > 0 && shortcutMeaning}</p>
    ${cards}
  </section>`;
}
