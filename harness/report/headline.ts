import semver from 'semver';
import { affects, byImpact, isOfKubernetes, nearestFix } from '../bugs/bugs.ts';
import { upstreamRelease } from '../bugs/releases.ts';
import { isOfCheck, passedOnRetry } from '../results/doubts.ts';
import type { FoundBug } from '../results/found-bugs.ts';
import { newlyBroken, type Decision, type Gate } from '../results/gate.ts';
import { isSet } from '../results/policy.ts';
import type { CitedBug, ClusterIdentity, Results, Verdict } from '../results/schema.ts';
import { countVerdicts, isJudged } from '../results/verdicts.ts';
import { effectOf, milestoneText, releaseWith } from './explanations.ts';
import { counted, releaseName } from './wording.ts';

export interface Headline {
  readonly text: string;
  readonly tone: Verdict;
}

/** What the gate decided of which cluster, then its known bugs. Only a policy that somebody set can clear it. */
export function headlineOf(results: Results, bugs: FoundBug[], decision: Decision, gate: Gate): Headline {
  const { outcome, waived, inBaseline } = decision;
  const cluster = clusterName(results.cluster);
  const known = bugs.filter(({ verdict }) => verdict === 'known-bug');
  const lead = {
    blocked: () => `Blocked: ${cluster} has ${blockersInBrief(decision, gate)}.`,
    'in-doubt': () => `In doubt: ${doubtInBrief(decision)}, so this run cannot clear ${cluster}.`,
    clear: () =>
      isSet(gate)
        ? `Clear: ${cluster} meets the policy in ${coverageOf(results)}.`
        : `No new failure: ${cluster}, in ${coverageOf(results)}.`,
  }[outcome]();
  const allowed = outcome === 'clear' && gate.baseline ? newlyBroken(results, gate.baseline).length : 0;
  const turned = passedOnRetry(results).length;
  const sentences = [
    lead,
    turned > 0 && `${counted(turned, 'check')} blocked at first, and passed only when run again.`,
    inBaseline.length > 0 && `${counted(inBaseline.length, 'failure is', 'failures are')} in the baseline too.`,
    known.length > 0 && `${knownInBrief(known, results.cluster)}.`,
    allowed > 0 && `${counted(allowed, 'check shows', 'checks show')} one that the baseline lacks.`,
    waived.length > 0 && `${counted(waived.length, 'is', 'are')} waived.`,
    isSet(gate) && `Policy: ${decision.policy}.`,
  ];
  const tones = { blocked: 'fail', 'in-doubt': 'inconclusive', clear: bugs.length > 0 ? 'known-bug' : 'pass' } as const;
  return { tone: tones[outcome], text: sentences.filter(Boolean).join(' ') };
}

/** Enough to tell a candidate from the kind cluster that a lost flag leads to. */
export function clusterName(cluster: ClusterIdentity): string {
  const { version, openshift, emulatedVersion, provider, server, digests, nodeImage = '' } = cluster;
  const release = releaseName({
    ...cluster,
    version: plain(version),
    openshift: openshift && plain(openshift),
    emulatedVersion: emulatedVersion && plain(emulatedVersion),
  });
  if (cluster.inCluster) return `${release} at ${plain(cluster.context)}`;
  if (provider === 'existing') return `${release} at ${plain(URL.canParse(server) ? new URL(server).host : server)}`;
  return `${release}${provider === 'kind' ? ' on kind' : ''}${digests ? ` with your build ${plain(nodeImage)}` : ''}`;
}

/** Every format prints a headline as it is, so it holds only what a version, a host or an image can have. */
function plain(name: string): string {
  return /^[\w.:/+@[\]-]+$/.test(name) && !name.includes('//') ? name : '(an odd name)';
}

function coverageOf({ checks, excluded = [], shard, earlier }: Results): string {
  const { skipped } = countVerdicts(checks);
  const limits = [
    shard && shard.total > 1 && `only shard ${shard.index} of ${shard.total}`,
    earlier && `run again with --failed; ${earlier.passed.length} more passed earlier`,
    skipped > 0 && `${skipped} more skipped`,
    excluded.length > 0 && `${excluded.length} excluded`,
  ].filter(Boolean);
  const judged = counted(checks.filter(({ verdict }) => isJudged(verdict)).length, 'check');
  return limits.length > 0 ? `${judged} (${limits.join(', ')})` : judged;
}

function blockersInBrief({ blockers }: Decision, gate: Gate): string {
  const count = (wanted: string): number => blockers.filter(({ kind }) => kind === wanted).length;
  const [failures, known, shortfalls] = [count('fail'), count('known-bug'), count('shortfall')];
  return [
    failures > 0 && counted(failures, gate.baseline && !gate.failOn ? 'new failure' : 'failure'),
    known > 0 && `${counted(known, 'known bug')} that the ${isSet(gate) ? 'policy forbids' : 'baseline lacks'}`,
    shortfalls > 0 && `${counted(shortfalls, 'gap')} in what a certification requires`,
  ]
    .filter(Boolean)
    .join(' and ');
}

function doubtInBrief({ doubts }: Decision): string {
  const ofChecks = doubts.filter(isOfCheck);
  const ofRun = doubts.filter((doubt) => !ofChecks.includes(doubt)).map(({ name }) => name);
  const unsure = ofChecks.length > 0 ? [`${counted(ofChecks.length, 'check')} gave no firm verdict`] : [];
  return [...ofRun, ...unsure].join(' and ');
}

/** "Found 28 known bugs, of which 7 cause outages; 1.34.9 fixes 3 of those 7" */
function knownInBrief(known: FoundBug[], cluster: ClusterIdentity): string {
  const records = known.flatMap(({ record }) => record ?? []).toSorted(byImpact);
  const all = `Found ${counted(known.length, 'known bug')}`;
  const impact = records[0]?.impact;
  if (!impact) return `${all} of unknown impact`;
  const worst = records.filter((record) => record.impact === impact);
  const effect = effectOf(impact, worst.length);
  const which = worst.length === known.length ? 'which' : `of which ${worst.length}`;
  const unweighed = known.length - records.length;
  const rest = unweighed > 0 ? ` and ${counted(unweighed, 'has', 'have')} an unknown impact` : '';
  return `${all}, ${which} ${effect}${rest}; ${fixInBrief(worst, cluster, known.length === worst.length)}`;
}

/** The release that fixes most of them: a patch of the cluster's own minor if there is one. */
function fixInBrief(worst: CitedBug[], cluster: ClusterIdentity, areAll: boolean): string {
  const fixes = worst.flatMap((bug) => {
    const from = upstreamRelease(releaseWith(bug, cluster));
    const fix = from && isOfKubernetes(bug) && affects(bug, from) && nearestFix(bug, from);
    return fix ? [{ bug, fix, isPatch: semver.satisfies(fix.release, `~${from}`) }] : [];
  });
  const patches = fixes.filter(({ isPatch }) => isPatch);
  const last = (patches.length > 0 ? patches : fixes)
    .map(({ fix }) => fix)
    .toSorted((one, other) => semver.rcompare(one.release, other.release))[0];
  const one = areAll ? 'it' : 'that one';
  const elsewhere = worst.find((bug) => !isOfKubernetes(bug) && bug.fixedIn.length > 0);
  if (!last && elsewhere)
    return `a later ${plain(elsewhere.component)} fixes ${worst.length === 1 ? one : elsewhere.id.replace(/[^\w#-]/g, '?')}`;
  if (!last) return `no later release is known to fix ${worst.length === 1 ? one : `those ${worst.length}`}`;
  const fixed = fixes.filter(({ bug }) => !affects(bug, last.release)).length;
  const those = fixed === worst.length ? `those ${fixed}` : `${fixed} of those ${worst.length}`;
  return `${milestoneText(last)} fixes ${worst.length === 1 ? one : those}`;
}
