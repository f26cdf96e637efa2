import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { cachePath } from '../base/locations.ts';
import { runProgram, succeeds } from '../base/programs.ts';
import { Engine, type EngineName } from './engine/engine.ts';
import type { NodeImage } from './images/node-images.ts';
import type { PodImage } from './images/pod-images.ts';
import type { Invocation } from './invocation.ts';
import type { Target } from './target.ts';

/** What is written down about a cluster of our own before it is created, so that another process can use or remove it. */
export interface OwnCluster {
  name: string;
  version: string;
  engine: EngineName;
  /** The path of the kind that makes it. A MicroShift has none. */
  kind?: string;
  /** The process that will remove it. A kept cluster has none. */
  ownerPid?: number;
  /** Names the kind config and the images it was made with. One that did not start has none, and serves no run. */
  shape?: string;
  target: Target;
}

/** All that it takes to start a cluster's nodes. */
export interface Start {
  invocation: Invocation;
  engine: Engine;
  cluster: OwnCluster;
  node: NodeImage;
  pods: PodImage[];
}

export function clusterPath(name: string, ...parts: string[]): string {
  return cachePath('clusters', name, ...parts);
}

export function noteCluster(cluster: OwnCluster): void {
  writeFileSync(clusterPath(cluster.name, 'cluster.json'), JSON.stringify(cluster, undefined, 2));
}

export function notedClusters(): OwnCluster[] {
  if (!existsSync(cachePath('clusters'))) return [];
  return readdirSync(cachePath('clusters'))
    .map((name) => clusterPath(name, 'cluster.json'))
    .filter((file) => existsSync(file))
    .map((file) => JSON.parse(readFileSync(file, 'utf8')) as OwnCluster);
}

export function keptClusters(): OwnCluster[] {
  return notedClusters().filter((cluster) => cluster.ownerPid === undefined);
}

export function keepCluster(cluster: OwnCluster): void {
  noteCluster({ ...cluster, ownerPid: undefined });
}

/** Those whose owner was killed before it could remove them. */
export function abandonedClusters(): OwnCluster[] {
  return notedClusters().filter(({ ownerPid }) => ownerPid !== undefined && !isAlive(ownerPid));
}

/** The label of its nodes' containers, whose value is its name. */
export function nodeLabel({ kind }: OwnCluster): string {
  return kind ? 'io.x-k8s.kind.cluster' : 'io.kube-relapse.microshift';
}

/** The names of its nodes' containers. */
export async function nodesOf(engine: Engine, cluster: OwnCluster): Promise<string[]> {
  const filter = `label=${nodeLabel(cluster)}=${cluster.name}`;
  return (await engine.run(['ps', '--all', '--format', '{{.Names}}', '--filter', filter])).split('\n').filter(Boolean);
}

export async function deleteCluster(cluster: OwnCluster): Promise<void> {
  const { name, kind, target } = cluster;
  const engine = await Engine.named(cluster.engine);
  const nodes = await nodesOf(engine, cluster);
  // Podman gives each node 10 s to shut down. One that has stopped by itself cannot be killed, and is removed all the same.
  if (nodes.length > 0) await succeeds(engine.run(['kill', ...nodes]));
  if (kind) {
    const args = ['delete', 'cluster', '--name', name, '--kubeconfig', target.access.kubeconfig];
    await runProgram(kind, args, { env: engine.env });
  } else {
    if (nodes.length > 0) await engine.run(['rm', '--force', '--volumes', ...nodes]);
    if (await succeeds(engine.run(['network', 'inspect', name]))) await engine.run(['network', 'rm', name]);
  }
  await rm(clusterPath(name), { recursive: true, force: true });
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
