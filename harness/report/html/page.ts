import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { certificationCard } from '../../certification/html.ts';
import type { Certification } from '../../certification/rules.ts';
import { certificationHeadline } from '../../certification/wording.ts';
import type { Gate } from '../../results/gate.ts';
import type { Results } from '../../results/schema.ts';
import { aboutMeaning, hasEstimatedFix, passesWithShortcuts, shortcutMeaning } from '../caveats.ts';
import { findingsOf, type Findings } from '../findings.ts';
import { releaseName } from '../wording.ts';
import { bugCard } from './bugs.ts';
import { checkCard } from './check.ts';
import { filters } from './filters.ts';
import { html, Markup, type Content } from './markup.ts';
import { notices, overview } from './overview.ts';

/** Any more, and the open cards would bury the list of the others. */
const openAtFirst = 3;

/** The whole report as one file, which loads nothing else. */
export function reportHtml(results: Results, certification?: Certification, gate: Gate = {}): string {
  const findings = {
    ...findingsOf(results, gate),
    ...(certification && { headline: certificationHeadline(certification) }),
  };
  const script = asset('filter.js');
  const digest = createHash('sha256').update(script).digest('base64');
  // A second line of defence behind escaping: only this script runs, and nothing is fetched.
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${digest}'; base-uri 'none'; form-action 'none'`;
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>${findings.headline.text}${certification && ` · ${releaseName(results.cluster)}`} · kube-relapse</title>
        ${new Markup(`<style>${asset('page.css')}${asset('timeline.css')}</style>`)}
      </head>
      <body>
        ${overview(results, findings, certification)}
        <main>
          ${filters(findings)}
          <div class="whole-run">
            ${notices(results, findings)} ${certification && certificationCard(certification)}
          </div>
          ${bugList(findings, results)} ${checkList(findings)}
        </main>
        <footer>kube-relapse ${results.suiteVersion} · run ${results.runId}</footer>
        ${new Markup(`<script type="module">${script}</script>`)}
      </body>
    </html>`;
  return `${page.source}\n`;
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

/** Browsers hash a script after turning CRLF, which a checkout on Windows may have, into LF. */
function asset(name: string): string {
  return readFileSync(new URL(name, import.meta.url), 'utf8').replaceAll('\r\n', '\n');
}
