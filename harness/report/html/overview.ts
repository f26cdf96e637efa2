import { duration } from '../../base/durations.ts';
import type { Certification } from '../../results/certification.ts';
import type { CheckResult, Results, Verdict } from '../../results/schema.ts';
import { missingChecks } from '../../results/verdicts.ts';
import { productName } from '../certification-wording.ts';
import { absentLead } from '../explanations.ts';
import { runDescription, type Findings } from '../findings.ts';
import { buildFacts, referenceCaveat, releaseName, verdictCount, verdictSymbols } from '../wording.ts';
import { checkLink, facts, list } from './fragments.ts';
import { html, type Content, type Markup } from './markup.ts';

export function overview(results: Results, findings: Findings, certification?: Certification): Markup {
  const { headline, counts, checks } = findings;
  const product = certification && productName(certification);
  const tally = counts.map(
    ({ verdict, count }) =>
      html`<li class="${verdict}">${verdictSymbols[verdict]} ${verdictCount(verdict, count)}</li>`,
  );
  return html`<header class="card ${headline.tone}">
    <p class="brand">kube-relapse</p>
    <h1>${headline.text}</h1>
    <p class="release">${product && `${product} on `}${releaseName(results.cluster)}</p>
    <div class="meter" aria-hidden="true">
      ${checks.map(({ id, verdict }) => html`<i class="${verdict}" title="${id}"></i>`)}
    </div>
    <ul class="tally">
      ${tally}
    </ul>
    ${identity(results)}
  </header>`;
}

/** What a reader must know before trusting the headline. */
export function notices(results: Results, findings: Findings): Content {
  const { cutShort, varied, referencePasses, newlyBroken, absent, excluded } = findings;
  const notice = (tone: Verdict, lead: string, rest: Content): Markup =>
    html`<div class="notice ${tone}"><strong>${lead}</strong> ${rest}</div>`;
  const links = (checks: CheckResult[]): Content => checks.map(({ id }, index) => [index > 0 && ', ', checkLink(id)]);
  return [
    cutShort && notice('inconclusive', cutShort, missingChecks(results).join(', ')),
    newlyBroken.length > 0 && notice('fail', 'Newly broken:', list(newlyBroken.map(checkLink))),
    excluded.length > 0 && notice('skipped', 'Excluded:', excluded.join(', ')),
    absent.length > 0 &&
      notice('skipped', `${absentLead}:`, list(absent.map(({ id, symptom }) => `${id}: ${symptom}`))),
    varied.length > 0 && notice('inconclusive', 'The verdict varied between rounds:', links(varied)),
    results.leftovers.length > 0 && notice('known-bug', 'Left in the cluster:', list(results.leftovers)),
    referencePasses.length > 0 &&
      notice('skipped', `${referenceCaveat(referencePasses.length)}:`, links(referencePasses)),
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
      Started: results.startedAt.replace('T', ' ').replace(/(\.\d+)?Z$/, ' UTC'),
      Run: `${runDescription(results)} in ${duration(results.durationMs)}`,
      'Cluster UID': uid,
      'Node image': nodeImage,
      ...Object.fromEntries(buildFacts(results.cluster)),
    },
    'identity',
  );
}
