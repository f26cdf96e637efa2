import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, vi } from 'vitest';
import { dump, load } from 'js-yaml';
import { KubeClient } from '../../../harness/kube/client.ts';
import { Engine } from '../../../harness/provision/engine/engine.ts';
import { spareNodeKey } from '../../../harness/provision/kind/config.ts';
import { keptClusters } from '../../../harness/provision/own-clusters.ts';
import { relapse, scratchFolder } from './relapse.ts';

/** The kept kind cluster, started if need be, as an administrator sees it. To the product it is an existing cluster. */
export async function keptCluster() {
  if (keptClusters().length === 0) expect((await relapse(['cluster', 'up'])).exitCode).toBe(0);
  const [cluster] = keptClusters();
  const { access, images } = cluster.target;
  const engine = await Engine.named(cluster.engine);
  const nodes = [`${cluster.name}-control-plane`, `${cluster.name}-worker`, `${cluster.name}-worker2`];

  const onNode = async (node: string, command: string[], input = '') =>
    (await execa(engine.name, ['exec', '--interactive', node, ...command], { env: engine.env, input })).stdout;
  const kubectl = (args: string[], input?: string) =>
    onNode(nodes[0], ['kubectl', '--kubeconfig', '/etc/kubernetes/admin.conf', ...args], input);
  const imageFlags = Object.entries(images).flatMap((pair) => ['--image', pair.join('=')]);

  /** Every object but events, less what changes by itself. */
  async function listing() {
    const resources = (await kubectl(['api-resources', '--verbs=list', '--output=name'])).split('\n');
    const wanted = resources.filter((name) => !/^(events|componentstatuses)\b/.test(name));
    const { items } = JSON.parse(await kubectl(['get', wanted.join(), '--all-namespaces', '--output=json']));
    return Object.fromEntries(
      items.map(({ status: _, metadata: { resourceVersion: _v, generation: _g, ...metadata }, ...object }) => [
        `${object.kind} ${metadata.namespace ?? ''}/${metadata.name}`,
        { ...object, metadata, spec: object.kind === 'Lease' ? undefined : object.spec },
      ]),
    );
  }

  async function untilQuiet() {
    const leftovers = () => kubectl(['get', 'namespaces', '--selector=kube-relapse.io/run', '--output=name']);
    // Unlike expect.poll, this works in a hook.
    await vi.waitFor(async () => expect(await leftovers()).toBe(''), { timeout: 120_000, interval: 1000 });
  }

  /** A controller manager that wakes from a pause takes the nodes for lost, until it has caught up. */
  async function untilNodesTakePods() {
    const obstacles = '{.items[*].spec.taints[*].key}{.items[*].status.conditions[?(@.status=="Unknown")].type}';
    const found = () => kubectl(['get', 'nodes', `--output=jsonpath=${obstacles}`]);
    await vi.waitFor(async () => expect(await found()).toBe(spareNodeKey), { timeout: 120_000, interval: 1000 });
  }

  function kubeconfigFor(change: (config) => void) {
    const config = load(readFileSync(access.kubeconfig, 'utf8'));
    change(config);
    const file = join(scratchFolder(), 'kubeconfig');
    writeFileSync(file, dump(config));
    return file;
  }

  await untilQuiet();
  return {
    ...cluster,
    engine,
    nodes,
    client: new KubeClient(access),
    onNode,
    kubectl,
    listing,
    untilQuiet,
    untilNodesTakePods,
    kubeconfigFor,
    imageFlags,
    asExisting: ['--kubeconfig', access.kubeconfig, ...imageFlags],
  };
}

export type KeptCluster = Awaited<ReturnType<typeof keptCluster>>;
