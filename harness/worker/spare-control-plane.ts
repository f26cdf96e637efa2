import pLimit from 'p-limit';
import { EnvironmentError } from '../base/errors.ts';
import { succeeds } from '../base/programs.ts';
import { Cluster } from '../check/cluster.ts';
import { kindOf, Node, Pod } from '../kube/kinds.ts';
import { runNamespace } from '../kube/labels.ts';
import { Engine } from '../provision/engine/engine.ts';
import { SpareControlPlane } from '../provision/kind/spare-control-plane.ts';
import { namespaceManifest, untilPodsAreAdmitted } from '../sandbox/namespaces.ts';
import type { Place } from '../sandbox/place.ts';
import { connected, dataOf } from '../sandbox/run.ts';
import { release } from '../sandbox/vacate.ts';

/** Starts a spare control plane in the run's kind cluster, and gives it as a cluster that checks can run on. */
export async function openSpareControlPlane({ run, client }: Cluster): Promise<Cluster> {
  const { target, identity, runId } = run;
  const [node] = await client.list({ kind: Node, labelSelector: 'node-role.kubernetes.io/control-plane' });
  if (!target.engine || !node?.metadata.name) throw new EnvironmentError('The cluster has no control-plane node.');
  const site = { engine: await Engine.named(target.engine), node: node.metadata.name };
  const spare = await SpareControlPlane.start({ ...site, access: target.access, server: client.server });
  // No pod runs there, and the Secrets are in the other etcd.
  const platformSettings = { ...run.platformSettings, pods: { ...run.platformSettings.pods, pullSecrets: [] } };
  const data = {
    ...dataOf(run),
    platformSettings,
    target: { ...target, access: spare.access },
    identity: { ...identity, nodes: [] },
  };
  const cluster = new Cluster(connected(data, run.say), spare);
  try {
    await cluster.client.create(namespaceManifest(data, runNamespace(runId), { shared: true }));
    await untilPodsAreAdmitted(cluster.shared);
    return cluster;
  } catch (error) {
    await cluster.close();
    throw error;
  }
}

const clients = ['kube-controller-manager', 'kube-scheduler'] as const;
const oneMending = pLimit(1);

/** On a spare control plane, starts again whatever has crashed, without the objects of the check that has just ended. */
export async function mendSpare(cluster: Cluster, ended?: Place): Promise<void> {
  const { spare } = cluster;
  if (!spare) return;
  await oneMending(async () => {
    if (ended) await spare.removeStored();
    const [server, ...others] = await Promise.all(
      (['kube-apiserver', ...clients] as const).map((name) => spare.endingOf(name)),
    );
    if (server) await spare.run('kube-apiserver');
    if (ended && (server || others.some(Boolean))) await sweep(cluster, ended);
    await Promise.all(clients.filter((_, index) => others[index]).map((name) => spare.run(name)));
  });
}

/** Deleting the namespace would not do, since that takes the controller manager. */
async function sweep({ client }: Cluster, { recorder, namespace }: Place): Promise<void> {
  const made = recorder.applied.filter(({ metadata }) => metadata.name !== namespace).toReversed();
  for (const manifest of [...made, ...recorder.current(Pod).map((pod) => ({ ...pod, ...Pod }))]) {
    const address = {
      kind: kindOf(manifest),
      namespace: manifest.metadata.namespace,
      name: manifest.metadata.name ?? '',
    };
    const remove = async (): Promise<void> => {
      const held = await client.delete(address, { gracePeriodSeconds: 0, propagationPolicy: 'Background' });
      // The API server itself lets go of a CRD, once its objects are gone.
      if (held && held.kind !== 'CustomResourceDefinition') await release(client, held, 'all');
    };
    await succeeds(remove());
  }
}
