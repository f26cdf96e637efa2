// What `run --failed` takes from the results that are in --out.
import { InputError } from '../base/errors.ts';
import { upstreamRelease } from '../bugs/releases.ts';
import { KubeClient } from '../kube/client.ts';
import { identify } from '../provision/identity.ts';
import type { Target } from '../provision/target.ts';
import { clusterName } from '../report/headline.ts';
import { decisionOn, type Gate } from '../results/gate.ts';
import type { CheckResult, ClusterIdentity, Results } from '../results/schema.ts';
import { buildDifferences } from '../results/shards.ts';
import { missingChecks, varies } from '../results/verdicts.ts';
import type { RunOptions } from './options.ts';
import { namedBuild } from './targets.ts';

/** What a run with --failed carries over from the earlier one. */
export interface Retry extends Required<Pick<Results, 'cluster' | 'earlier'>> {
  /** The checks that did not pass there, and that this run leaves out. */
  outstanding: { ids: string[]; checks: CheckResult[] };
}

const noteStart = 'Not run again';

export function notPassed(results: Results): string[] {
  const doubtful = results.checks.filter((check) => check.verdict !== 'pass' || varies(check));
  return [...doubtful.map(({ id }) => id), ...missingChecks(results)];
}

/** Each outstanding result gains a note of the run that it comes from, so that it is not taken for a new one. */
export function retryOf(results: Results, running: string[], gate: Gate): Retry {
  const { checks, runId, cluster, startedAt, earlier = { passed: [], blocked: [] } } = results;
  const wanted = notPassed(results);
  const ids = wanted.filter((id) => !running.includes(id));
  const note = `${noteStart}: this result is from run ${runId}, started at ${startedAt}.`;
  const noted = (check: CheckResult): CheckResult =>
    check.notes.some((one) => one.startsWith(noteStart)) ? check : { ...check, notes: [...check.notes, note] };
  const blocked = decisionOn(results, gate).blockers.flatMap((blocker) => blocker.checks);
  return {
    cluster,
    outstanding: { ids, checks: checks.filter(({ id }) => ids.includes(id)).map(noted) },
    earlier: {
      passed: [...earlier.passed, ...checks.map(({ id }) => id).filter((id) => !wanted.includes(id))],
      blocked: [...new Set([...earlier.blocked, ...blocked])],
    },
  };
}

export function withRetry(results: Results, retry: Retry | undefined): Results {
  if (!retry) return results;
  const { ids, checks } = retry.outstanding;
  const selected = [...results.selected, ...ids];
  return { ...results, selected, checks: [...results.checks, ...checks], earlier: retry.earlier };
}

/** The options that lead back to the results' release. Refuses, before a cluster is started, those that cannot. */
export async function backTo(cluster: ClusterIdentity, options: RunOptions): Promise<RunOptions> {
  if (options.kubeconfig !== undefined || options.context !== undefined || options.inCluster) return options;
  const refusal = (remedy: string): InputError => elsewhere(cluster, options.out, 'would run elsewhere', remedy);
  if (cluster.provider === 'existing') {
    throw refusal(
      `Name that cluster again, with --kubeconfig, --context or --in-cluster (it was "${cluster.context}").`,
    );
  }
  const build = await namedBuild(options);
  if (cluster.digests) {
    if (build && !('release' in build)) return options;
    const flags = cluster.provider === 'kind' ? '--node-image or --kubernetes-binaries' : '--microshift-binaries';
    throw refusal(`Name that build again, with ${flags}.`);
  }
  const kubernetes = upstreamRelease(cluster.version);
  if (!build) return { ...options, kubernetes };
  if ('release' in build && build.release.version === kubernetes) return options;
  throw refusal(`Name that release again, with --kubernetes ${kubernetes}.`);
}

/** Only reads, so that a cluster named by mistake is left untouched. */
export async function requireSameCluster(was: ClusterIdentity, target: Target, out: string): Promise<void> {
  const client = new KubeClient(target.access);
  const is = await identify(client, target).finally(() => client.close());
  // Each kind cluster is made anew, and any of the same build will do. A tunnel may change an existing one's address.
  const place = was.uid && is.uid ? 'uid' : 'server';
  const isSame = was[place] === is[place];
  if (!isSame && (was.provider === 'existing' || is.provider === 'existing')) {
    throw elsewhere(was, out, `would run on another cluster, ${clusterName(is)}`, 'Name the first one again.');
  }
  // A kept cluster that is named by its kubeconfig does not tell its build.
  const [change] = buildDifferences(was, isSame ? { ...is, digests: was.digests } : is);
  if (change) {
    const how = `would run where the ${change.fact} is "${change.other}", not "${change.one}"`;
    throw elsewhere(was, out, how, 'Run all the checks again, without --failed.');
  }
}

function elsewhere(cluster: ClusterIdentity, out: string, how: string, remedy: string): InputError {
  return new InputError(
    `${out} holds results from ${clusterName(cluster)}, and --failed ${how} and replace them. ${remedy} ` +
      'To try a check elsewhere, run it by its id with another --out.',
  );
}
