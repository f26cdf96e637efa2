import type { Command } from 'commander';
import { KubeClient } from '../../kube/client.ts';
import { namedAccess } from '../../provision/existing.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { abandonedClusters, deleteCluster, keptClusters } from '../../provision/own-clusters.ts';
import type { Progress } from '../../report/progress.ts';
import { isAlive } from '../../runner/lease.ts';
import type { RunOptions } from '../../runner/options.ts';
import { Cleanup, runsWithLeftovers } from '../../sandbox/cleanup.ts';
import { Patience } from '../../sandbox/patience.ts';
import { existingClusterOptions, invoking, subcommand, timeoutScaleOption, withOptions } from '../flags.ts';

export function addClean(program: Command): void {
  const description = 'remove what killed runs left behind, and restore what they changed; live runs are spared';
  const command = subcommand(program, 'clean', description, 'relapse clean --kubeconfig candidate.yaml');
  withOptions(command, existingClusterOptions, timeoutScaleOption).action(invoking(clean));
}

async function clean({ progress }: Invocation, { timeoutScale = 1, ...options }: RunOptions): Promise<void> {
  const named = namedAccess(options);
  for (const cluster of named ? [] : abandonedClusters()) {
    await progress.step(`Remove the abandoned cluster ${cluster.name}`, () => deleteCluster(cluster));
  }
  const leftovers: string[] = [];
  for (const access of named
    ? [named]
    : keptClusters()
        .filter(({ shape }) => shape)
        .map(({ target }) => target.access)) {
    leftovers.push(...(await cleanCluster(progress, new KubeClient(access), timeoutScale)));
  }
  for (const leftover of leftovers) progress.say(`Left over: ${leftover}`);
  if (leftovers.length === 0) progress.say('Nothing of a dead run is left.');
  else process.exitCode = 3;
}

async function cleanCluster(progress: Progress, client: KubeClient, timeoutScale: number): Promise<string[]> {
  await client.handshake();
  progress.say(`Looking at ${client.server}, context ${client.context}`);
  const patiently = <T>(work: () => Promise<T>): Promise<T> => new Patience(timeoutScale).outlast(work);
  const cleanRun = async (runId: string): Promise<string[]> => {
    if (await progress.step(`See whether run ${runId} is alive`, () => patiently(() => isAlive(client, runId)))) {
      progress.say(`Run ${runId} is alive, and is spared.`);
      return [];
    }
    return progress.step(`Clean up after run ${runId}`, () => new Cleanup(client, runId, timeoutScale).run());
  };
  return (await Promise.all((await patiently(() => runsWithLeftovers(client))).map(cleanRun))).flat();
}
