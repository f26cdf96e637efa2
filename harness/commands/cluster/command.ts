import type { Command } from 'commander';
import { createCluster } from '../../provision/create.ts';
import { deleteCluster, keptClusters } from '../../provision/own-clusters.ts';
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
  flags.withOptions(up, flags.buildOptions, flags.imageOptions, flags.kindOptions, flags.configOption).action(start);
  flags.subcommand(cluster, 'down', 'remove the kept clusters', 'relapse cluster down').action(remove);
}

function start(given: flags.Given): Promise<void> {
  return flags.invoke(given, async (invocation, options) => {
    const request = await clusterRequest({ ...options, keep: true });
    keep(
      invocation,
      (await matchingKeptCluster(invocation, request, false)) ?? (await createCluster(invocation, request)),
    );
  });
}

function remove(): Promise<void> {
  return flags.invoke({}, async ({ progress }) => {
    const kept = keptClusters();
    if (kept.length === 0) progress.say('There is no kept cluster.');
    for (const cluster of kept) await progress.step(`Remove ${cluster.name}`, () => deleteCluster(cluster));
  });
}
