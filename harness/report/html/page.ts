import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Certification } from '../../results/certification.ts';
import type { Gate } from '../../results/gate.ts';
import type { Results } from '../../results/schema.ts';
import { certificationHeadline } from '../certification-wording.ts';
import { findingsOf, type Findings } from '../findings.ts';
import { releaseName, verdictLabels } from '../wording.ts';
import { bugCard } from './bugs.ts';
import { certificationCard } from './certification.ts';
import { checkCard } from './check.ts';
import { html, Markup } from './markup.ts';
import { notices, overview } from './overview.ts';

/** Any more, and the open checks would bury the list of the others. */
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
  const cards = findings.checks.map((check, index) =>
    checkCard(check, { open: index < openAtFirst && check.verdict !== 'pass' && check.verdict !== 'skipped' }),
  );
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>${findings.headline.text} · ${releaseName(results.cluster)} · kube-relapse</title>
        ${new Markup(`<style>${asset('page.css')}${asset('timeline.css')}</style>`)}
      </head>
      <body>
        ${overview(results, findings, certification)}
        <main>
          ${notices(results, findings)} ${certification && certificationCard(certification)}
          ${findings.bugs.map((bug) => bugCard(bug, results.cluster))} ${filters(findings)} ${cards}
        </main>
        <footer>kube-relapse ${results.suiteVersion} · run ${results.runId}</footer>
        ${new Markup(`<script type="module">${script}</script>`)}
      </body>
    </html>`;
  return `${page.source}\n`;
}

function filters({ counts, checks }: Findings): Markup {
  const choice = (value: string, label: string, count: number): Markup =>
    html`<label class="${value}">
      <input type="radio" name="verdict" value="${value}" ${value === 'all' && html`checked`} />
      ${label} <b>${count}</b>
    </label>`;
  return html`<form class="filters" role="search" hidden>
      ${choice('all', 'all', checks.length)}
      ${choice('not-passed', 'did not pass', checks.filter(({ verdict }) => verdict !== 'pass').length)}
      ${counts.map(({ verdict, count }) => choice(verdict, verdictLabels[verdict], count))}
      <input
        type="search"
        name="text"
        aria-label="Filter checks"
        placeholder="Search by check, verdict, bug or component"
      />
      <button type="button" class="expand">Expand all</button>
    </form>
    <p class="shown" role="status"></p>`;
}

/** Browsers hash a script after turning CRLF, which a checkout on Windows may have, into LF. */
function asset(name: string): string {
  return readFileSync(new URL(name, import.meta.url), 'utf8').replaceAll('\r\n', '\n');
}
