import { suiteVersion } from '../../base/suite-version.ts';
import { impacts, type Bug } from '../../bugs/bugs.ts';
import { impactText } from '../../report/explanations.ts';
import { filterForm } from '../../report/html/filters.ts';
import { bugAnchor, entry, facts, list, reportLink, tag } from '../../report/html/fragments.ts';
import { framed } from '../../report/html/frame.ts';
import { html, type Content, type Markup } from '../../report/html/markup.ts';
import type { Impact } from '../../results/policy.ts';
import type { Verdict } from '../../results/schema.ts';
import { isBrought, scanExitCode, type Scan } from './result.ts';
import { gapsOf, headlineOf, outcomeWords, releasesOf, sectionsOf, subjectOf, type Case } from './wording.ts';

/** The page has a colour and a symbol for each verdict of a run, which a scan borrows. */
const looks = {
  hit: { verdict: 'fail', label: 'hit now' },
  brought: { verdict: 'known-bug', label: 'exposed' },
  exposed: { verdict: 'known-bug', label: 'exposed' },
  unseen: { verdict: 'inconclusive', label: 'not seen' },
  clear: { verdict: 'pass', label: 'none exposed' },
  untested: { verdict: 'skipped', label: 'no test' },
} satisfies Record<string, { verdict: Verdict; label: string }>;

interface Card extends Case {
  look: keyof typeof looks;
  outcome?: string;
}

export function scanHtml(scan: Scan, records: Bug[], failOn?: Impact): string {
  const [lead = '', ...others] = headlineOf(scan, failOn);
  const sections = [
    ...sectionsOf(scan, records).map(({ name, title, cases }) => ({
      title,
      cards: cases.map((one): Card => ({ ...one, look: name })),
    })),
    { title: 'The other known bugs', cards: otherCards(scan, records) },
  ].filter(({ cards }) => cards.length > 0);
  const all = sections.flatMap(({ cards }) => cards);
  const choices = [...new Map(Object.values(looks).map(({ verdict, label }) => [verdict, label]))].map(
    ([value, label]) => ({
      value,
      label,
      count: all.filter(({ look }) => looks[look].verdict === value).length,
    }),
  );
  const code = scanExitCode(scan, failOn);
  const tone = code === 1 ? 'fail' : code === 3 ? 'inconclusive' : scan.exposed.length > 0 ? 'known-bug' : 'pass';
  return framed(
    lead,
    html`<header class="card ${tone}">
        <p class="brand">kube-relapse scan</p>
        <h1>${lead} <span>${others.join(' ')}</span></h1>
        <p class="release">${subjectOf(scan)}</p>
        ${list(scan.notes)}
      </header>
      <main>
        ${filterForm('Search bugs and objects', [{ value: 'all', label: 'all', count: all.length }, ...choices])}
        <div class="whole-run">${unseenNotice(scan)}</div>
        ${sections.map(
          ({ title, cards }) =>
            html`<section class="entries" data-noun="bug">
              <h2>${title}</h2>
              ${cards.map(cardOf)}
            </section>`,
        )}
      </main>
      <footer>kube-relapse ${suiteVersion}</footer>`,
  );
}

function otherCards(scan: Scan, records: Bug[]): Card[] {
  return scan.searched.flatMap((one): Card[] => {
    const bug = records.find(({ id }) => id === one.bug);
    if (!bug || one.outcome === 'hit' || one.outcome === 'exposed') return [];
    const look = one.outcome === 'unseen' ? 'unseen' : one.outcome === 'none-exposed' ? 'clear' : 'untested';
    const outcome = (look === 'untested' && bug.notInObjects) || `It is among those ${outcomeWords[one.outcome]}.`;
    return [{ bug, look, outcome, objects: new Map(), ...releasesOf(bug, scan, isBrought(one) ? scan.to : undefined) }];
  });
}

function cardOf({ bug, look, objects, releases, outcome }: Card): Markup {
  const named = [...objects].map(([shows, names]) => [
    html`<span class="sentence">${shows}:</span>`,
    list(names.map((name) => html`<code>${name}</code>`)),
  ]);
  return entry({
    kind: 'bug',
    // A bug can be both hit and exposed.
    id: bugAnchor(look === 'hit' ? `${bug.id}-hit` : bug.id),
    ...looks[look],
    open: look === 'hit' || look === 'brought',
    keywords: [bug.impact, ...(bug.aliases ?? [])],
    title: html`<span class="lead-line">${bug.symptom}</span>
      <code>${bug.id}</code>
      ${tag(impacts[bug.impact], ['data-loss', 'outage'].includes(bug.impact) ? 'grave' : undefined)}`,
    aside: [...objects.values()].flat().length || undefined,
    body: facts({
      Objects: named.length > 0 ? named : outcome,
      Impact: impactText(bug),
      Releases: releases,
      Workaround: bug.workaround,
      Component: bug.component,
      Report: reportLink(bug.report),
      Fix: bug.fix && reportLink(bug.fix),
    }),
  });
}

function unseenNotice(scan: Scan): Content {
  const { reasons, remedy } = gapsOf(scan);
  if (reasons.length === 0) return undefined;
  return html`<details class="notice inconclusive" open>
    <summary><strong>Not seen</strong></summary>
    ${list(reasons.map(({ reason, bugs }) => html`${reason}<br /><small>That bears on ${bugs.join(', ')}.</small>`))}
    ${remedy && html`<p class="next-step">${remedy}</p>`}
  </details>`;
}
