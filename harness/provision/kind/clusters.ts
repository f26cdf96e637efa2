import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { cachePath } from '../../base/locations.ts';
import { runProgram } from '../../base/programs.ts';
import { Engine, type EngineName } from '../engine/engine.ts';
import type { Target } from '../target.ts';

/** What is written down about a kind cluster before it is created, so that another process can use or remove it. */
export interface KindCluster {
  name: string;
  version: string;
  engine: EngineName;
  kind: string;
  /** The process that will remove it. A kept cluster has none. */
  ownerPid?: number;
  /** Names the kind config and the images it was made with. */
  shape: string;
  target: Target;
}

export function clusterPath(name: string, ...parts: string[]): string {
  return cachePath('clusters', name, ...parts);
}

export function noteCluster(cluster: KindCluster): void {
  writeFileSync(clusterPath(cluster.name, 'cluster.json'), JSON.stringify(cluster, undefined, 2));
}

export function notedClusters(): KindCluster[] {
  if (!existsSync(cachePath('clusters'))) return [];
  return readdirSync(cachePath('clusters'))
    .map((name) => clusterPath(name, 'cluster.json'))
    .filter((file) => existsSync(file))
    .map((file) => JSON.parse(readFileSync(file, 'utf8')) as KindCluster);
}

export function keptClusters(): KindCluster[] {
  return notedClusters().filter((cluster) => cluster.ownerPid === undefined);
}

export function keepCluster(cluster: KindCluster): void {
  noteCluster({ ...cluster, ownerPid: undefined });
}

/** Those whose owner was killed before it could remove them. */
export function abandonedClusters(): KindCluster[] {
  return notedClusters().filter(({ ownerPid }) => ownerPid !== undefined && !isAlive(ownerPid));
}

export async function deleteCluster(cluster: KindCluster): Promise<void> {
  const engine = await Engine.named(cluster.engine);
  // Left to kind, Podman gives each node 10 s to shut down.
  const nodes = await engine.run(['ps', '--quiet', '--filter', `label=io.x-k8s.kind.cluster=${cluster.name}`]);
  // A node that has just stopped by itself cannot be killed, and kind removes it all the same.
  if (nodes) await engine.run(['kill', ...nodes.split('\n')]).catch(() => undefined);
  const args = ['delete', 'cluster', '--name', cluster.name, '--kubeconfig', cluster.target.access.kubeconfig];
  await runProgram(cluster.kind, args, { env: engine.env });
  await rm(clusterPath(cluster.name), { recursive: true, force: true });
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
