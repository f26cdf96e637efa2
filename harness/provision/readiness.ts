import { setTimeout as sleep } from 'node:timers/promises';
import { EnvironmentError } from '../base/errors.ts';
import { Connection, type ClusterAccess } from '../kube/connection.ts';
import { Pod } from '../kube/kinds.ts';
import { KubeReader } from '../kube/reader.ts';
import { listNodes } from './identity.ts';

/** Nodes are ready within seconds of joining; this leaves room for a machine under heavy load. */
const patienceMs = 180_000;
const pollMs = 250;

/** Waits until every node takes pods and routes Services. kind's own --wait succeeds even when it times out. */
export async function untilReady(access: ClusterAccess, nodeCount: number, signal: AbortSignal): Promise<void> {
  const reader = new KubeReader(new Connection(access));
  await untilNothingIsMissing(signal, () => whatIsMissing(reader, nodeCount)).finally(() => reader.close());
}

export async function untilNothingIsMissing(
  signal: AbortSignal,
  look: () => Promise<string | undefined>,
): Promise<void> {
  const deadline = Date.now() + patienceMs;
  for (let missing = await look(); missing; missing = await look()) {
    if (Date.now() > deadline) throw new EnvironmentError(`After ${patienceMs / 1000} s, ${missing}.`);
    await sleep(pollMs, undefined, { signal });
  }
}

async function whatIsMissing(reader: KubeReader, nodeCount: number): Promise<string | undefined> {
  const nodes = await listNodes(reader);
  if (nodes.length < nodeCount) return `only ${nodes.length} of ${nodeCount} nodes have joined`;
  const unready = nodes.find(
    ({ spec, status }) =>
      !status?.conditions?.some((condition) => condition.type === 'Ready' && condition.status === 'True') ||
      spec?.taints?.some((taint) => taint.key === 'node.kubernetes.io/not-ready'),
  );
  if (unready) return `the node "${unready.metadata.name}" is not ready`;
  const proxies = await reader.list({ kind: Pod, namespace: 'kube-system', labelSelector: 'k8s-app=kube-proxy' });
  const stopped = proxies.find((pod) => pod.status?.phase !== 'Running');
  return stopped && `the pod "${stopped.metadata.name}" is not running`;
}
