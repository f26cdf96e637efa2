import type { Command } from 'commander';
import { createCluster } from '../../provision/create.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { deleteCluster, keptClusters } from '../../provision/own-clusters.ts';
import type { RunOptions } from '../../runner/options.ts';
import { keep, clusterRequest, matchingKeptCluster } from '../../runner/targets.ts';
import * as flags from '../flags.ts';

export function addCluster(program: Command): void {
  const cluster = flags.subcommand(program, 'cluster', 'keep a kind cluster between runs', 'relapse cluster up');
  const up = flags.subcommand(
    cluster,
    'up',
    'start a cluster that later runs use',
    'relapse cluster up --kubernetes 1.32.2',
  );
  flags
    .withOptions(up, flags.buildOptions, flags.imageOptions, flags.kindOptions, flags.configOption)
    .action(flags.invoking(start));
  flags.subcommand(cluster, 'down', 'remove the kept clusters', 'relapse cluster down').action(flags.invoking(remove));
}

async function start(invocation: Invocation, options: RunOptions): Promise<void> {
  const request = await clusterRequest({ ...options, keep: true });
  keep(
    invocation,
    (await matchingKeptCluster(invocation, request, false)) ?? (await createCluster(invocation, request)),
  );
}

async function remove({ progress }: Invocation): Promise<void> {
  const kept = keptClusters();
  if (kept.length === 0) progress.say('There is no kept cluster.');
  for (const cluster of kept) await progress.step(`Remove ${cluster.name}`, () => deleteCluster(cluster));
}
