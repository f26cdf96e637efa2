import { duration } from '../../base/durations.ts';
import type { Results, Verdict } from '../../results/schema.ts';
import { missingChecks } from '../../results/verdicts.ts';
import { byShortcut, passesWithShortcuts, referenceMeaning, shortcutCaveat, shortcutMeaning } from '../caveats.ts';
import { absentLead } from '../explanations.ts';
import { runDescription, type Findings } from '../findings.ts';
import { buildFacts, counted, referenceCaveat, verdictCount, verdictSymbols } from '../wording.ts';
import { checkLink, facts, inARow, list } from './fragments.ts';
import { html, type Content, type Markup } from './markup.ts';
import { allowances, obstacles } from './standing.ts';

export function overview(results: Results, findings: Findings, product?: string): Markup {
  const { headline, counts } = findings;
  const missing = missingChecks(results).length;
  const [verdictSentence, ...otherSentences] = headline.text.split(/(?<=\.) /);
  const tally = counts.map(
    ({ verdict, count }) =>
      html`<li class="${verdict}">${verdictSymbols[verdict]} ${verdictCount(verdict, count)}</li>`,
  );
  const started = results.startedAt.replace('T', ' ').replace(/(\.\d+)?Z$/, ' UTC');
  return html`<header class="card ${headline.tone}">
    <p class="brand">kube-relapse</p>
    <h1>${verdictSentence} <span>${otherSentences.join(' ')}</span></h1>
    ${product && html`<p class="product">Product: ${product}</p>`} ${obstacles(results, findings)}
    <div class="meter" aria-hidden="true">
      ${counts.map(({ verdict, count }) => html`<i class="${verdict}" style="flex-grow:${count}"></i>`)}
      <i class="missing" style="flex-grow:${missing}" ${missing === 0 && html`hidden`}></i>
    </div>
    <ul class="tally">
      ${tally} ${missing > 0 && html`<li class="skipped">${missing} did not finish</li>`}
    </ul>
    <details class="run">
      <summary>${runDescription(results)} in ${duration(results.durationMs)}, started ${started}</summary>
      ${identity(results)}
    </details>
  </header>`;
}

/** What a reader must know before trusting the headline: a line each, which opens to the names. */
export function notices(results: Results, findings: Findings): Content {
  const { checks, skips, referencePasses, absent, excluded } = findings;
  const notice = (tone: Verdict, lead: string, rest: Content): Markup =>
    html`<details class="notice ${tone}">
      <summary><strong>${lead}</strong></summary>
      ${rest}
    </details>`;
  const links = (ids: string[]): Content => inARow(ids.map(checkLink));
  const skipped = skips.flatMap(({ ids }) => ids).length;
  const skipItems = skips.map(
    ({ reason, remedy, ids }) =>
      html`<span class="sentence">${reason}</span>${links(ids)}
        ${remedy && html`<p class="next-step"><strong>To turn on:</strong> ${remedy}</p>`}`,
  );
  const shortened = passesWithShortcuts(checks);
  const shortcuts = byShortcut(shortened).map(({ shortcut, ids }) => html`${shortcut}<br />${links(ids)}`);
  return [
    allowances(results, findings),
    results.leftovers.length > 1 &&
      notice('known-bug', `Left in the cluster (${results.leftovers.length})`, list(results.leftovers)),
    skipped > 0 && notice('skipped', `${counted(skipped, 'check was', 'checks were')} skipped`, list(skipItems)),
    excluded.length > 0 && notice('skipped', `Excluded (${excluded.length})`, html`<p>${excluded.join(', ')}</p>`),
    absent.length > 0 && notice('skipped', absentLead, list(absent.map(({ id, symptom }) => `${id}: ${symptom}`))),
    referencePasses.length > 0 &&
      notice('skipped', referenceCaveat(referencePasses.length), [
        html`<p>${referenceMeaning}</p>`,
        list(referencePasses.map(({ id }) => checkLink(id))),
      ]),
    shortened.length > 0 &&
      notice('skipped', shortcutCaveat(shortened.length), [html`<p>${shortcutMeaning}</p>`, list(shortcuts)]),
  ];
}

function identity(results: Results): Markup {
  const { provider, context, server, uid, nodeImage, nodes } = results.cluster;
  const versions = nodes.map(({ kubeletVersion }) => kubeletVersion);
  const kubelets = [...new Set(versions)].map(
    (version) => `${versions.filter((other) => other === version).length} × ${version}`,
  );
  return facts(
    {
      Cluster: `${context} (${provider})`,
      Server: server,
      Nodes: kubelets.join(', '),
      'Cluster UID': uid,
      'Node image': nodeImage,
      ...Object.fromEntries(buildFacts(results.cluster)),
    },
    'identity',
  );
}
