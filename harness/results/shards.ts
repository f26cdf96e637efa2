import { InputError } from '../base/errors.ts';
import type { CheckResult, ClusterIdentity, Results } from './schema.ts';

export interface Shard {
  index: number;
  total: number;
}

export interface ShardResults {
  /** Where the results came from, for error messages. */
  source: string;
  results: Results;
}

// Far above any CI system's job matrix; it keeps a mistyped total from exhausting memory.
const mostShards = 1000;

export function parseShard(text: string): Shard {
  const match = /^(\d+)\/(\d+)$/.exec(text);
  const [index, total] = [Number(match?.[1]), Number(match?.[2])];
  if (index >= 1 && index <= total && total <= mostShards) return { index, total };
  throw new InputError(
    `Cannot read the shard ${JSON.stringify(text)}: expected I/N such as 2/3, with I from 1 to N and N at most ${mostShards}.`,
  );
}

/** Deals the checks, longest first, each to the least loaded shard. The order they come in changes no share. */
export function shardOf<T extends { id: string; seconds: number }>(checks: T[], shard: Shard): T[] {
  const shares = Array.from({ length: shard.total }, () => ({ seconds: 0, ids: new Set<string>() }));
  // Not localeCompare: machines with different locales must agree.
  for (const check of checks.toSorted((a, b) => b.seconds - a.seconds || (a.id < b.id ? -1 : 1))) {
    const lightest = shares.reduce((best, share) =>
      (share.seconds - best.seconds || share.ids.size - best.ids.size) < 0 ? share : best,
    );
    lightest.seconds += check.seconds;
    lightest.ids.add(check.id);
  }
  return checks.filter(({ id }) => shares[shard.index - 1]?.ids.has(id));
}

/** Each shard had its own cluster; the merged results carry the identity of the first shard's. */
export function mergeShards(shards: ShardResults[]): Results {
  const ordered = shards.toSorted((a, b) => (a.results.shard?.index ?? 0) - (b.results.shard?.index ?? 0));
  const [first] = ordered;
  if (!first) throw new InputError('Cannot merge shards: none were given.');
  // In stages, since one wrong shard would otherwise be buried under a line for each of its checks.
  refuse(ordered.flatMap(problemsOfOne));
  refuse(ordered.flatMap((shard) => mismatches(first, shard)));
  refuse(miscountedShards(ordered, first.results.shard?.total ?? 0));
  refuse(miscountedChecks(ordered, first.results.selected));

  const runs = ordered.map(({ results }) => results);
  const { shard: _shard, ...common } = first.results;
  const start = Math.min(...runs.map((run) => Date.parse(run.startedAt)));
  return {
    ...common,
    runId: [...new Set(runs.map(({ runId }) => runId))].join('+'),
    startedAt: new Date(start).toISOString(),
    durationMs: Math.max(...runs.map((run) => Date.parse(run.startedAt) - start + run.durationMs)),
    checks: runs
      .flatMap((run) => checksNamingTheirCluster(run, common.cluster))
      .sort((a, b) => common.selected.indexOf(a.id) - common.selected.indexOf(b.id)),
    leftovers: runs.flatMap(({ leftovers }) => leftovers),
  };
}

/** Our own clusters of one build are all alike, but two existing ones may differ in ways that results do not show. */
function checksNamingTheirCluster({ checks, cluster }: Results, credited: ClusterIdentity): CheckResult[] {
  // From inside, two clusters may have one address.
  const isSame = cluster.server === credited.server && cluster.uid === credited.uid;
  if (cluster.provider !== 'existing' || isSame) return checks;
  const note = `Its shard ran on another cluster: ${cluster.server} (context ${cluster.context}).`;
  return checks.map((check) => ({ ...check, notes: [...check.notes, note] }));
}

function refuse(problems: string[]): void {
  if (problems.length > 0) throw new InputError(['Cannot merge shards:', ...problems].join('\n  '));
}

function problemsOfOne({ source, results: { shard, ended } }: ShardResults): string[] {
  if (!shard) return [`"${source}" is not a shard: it was run without --shard`];
  if (shard.index > shard.total || shard.total > mostShards) {
    return [`"${source}" claims to be shard ${shard.index}/${shard.total}, which cannot be`];
  }
  return ended === 'finished' ? [] : [`shard ${shard.index}/${shard.total} in "${source}" did not finish (${ended})`];
}

type Facts<T> = Record<string, (of: T) => string>;

/** A fact, and its value on each side. */
type Difference = Record<'fact' | 'one' | 'other', string>;

const factsOfRun: Facts<Results> = {
  'suite version': ({ suiteVersion }) => suiteVersion,
  'shard total': ({ shard }) => String(shard?.total),
  provider: ({ cluster }) => cluster.provider,
};

const factsOfBuild: Facts<ClusterIdentity> = {
  'cluster version': ({ version }) => version,
  'OpenShift version': ({ openshift }) => openshift ?? 'none',
  'emulated version': ({ emulatedVersion }) => emulatedVersion ?? 'none',
  build: ({ digests }) => Object.values(digests ?? {}).join(' ') || 'not of your own',
  'kubelet version': ({ nodes }) =>
    [...new Set(nodes.flatMap(({ kubeletVersion }) => kubeletVersion || []))].sort().join(', ') || 'unknown',
};

function differences<T>(facts: Facts<T>, first: T, second: T): Difference[] {
  return Object.entries(facts)
    .map(([fact, read]) => ({ fact, one: read(first), other: read(second) }))
    .filter(({ one, other }) => one !== other);
}

/** Where what two clusters run differs, so that a result from one says nothing of the other. */
export function buildDifferences(one: ClusterIdentity, other: ClusterIdentity): Difference[] {
  return differences(factsOfBuild, one, other);
}

function mismatches(first: ShardResults, other: ShardResults): string[] {
  const problems = [
    ...differences(factsOfRun, first.results, other.results),
    ...buildDifferences(first.results.cluster, other.results.cluster),
  ].map(
    (values) => `the ${values.fact} is "${values.one}" in "${first.source}" but "${values.other}" in "${other.source}"`,
  );
  const [ours, theirs] = [first.results.selected, other.results.selected];
  const unshared = [...ours, ...theirs].filter((id) => ours.includes(id) !== theirs.includes(id));
  if (unshared.length > 0) {
    problems.push(`the selection differs between "${first.source}" and "${other.source}" in ${unshared.join(', ')}`);
  }
  return problems;
}

function miscountedShards(shards: ShardResults[], total: number): string[] {
  return Array.from({ length: total }, (_, offset) => offset + 1).flatMap((index) =>
    unlessOnce(
      `shard ${index}/${total}`,
      shards.filter(({ results }) => results.shard?.index === index),
    ),
  );
}

function miscountedChecks(shards: ShardResults[], selected: string[]): string[] {
  const found = shards.flatMap(({ source, results }) => results.checks.map(({ id }) => ({ id, source })));
  return [
    ...selected.flatMap((id) =>
      unlessOnce(
        `check "${id}"`,
        found.filter((check) => check.id === id),
      ),
    ),
    ...found
      .filter(({ id }) => !selected.includes(id))
      .map(({ id, source }) => `check "${id}" in "${source}" was not selected`),
  ];
}

function unlessOnce(what: string, places: { source: string }[]): string[] {
  if (places.length === 0) return [`${what} is missing`];
  if (places.length === 1) return [];
  return [`${what} is repeated, in ${places.map(({ source }) => `"${source}"`).join(' and ')}`];
}
