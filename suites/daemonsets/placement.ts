import { DaemonSet, type Node, type Pod, type Scene, type Watched } from 'kube-relapse';

type Affinity = NonNullable<Pod['spec']>['affinity'];

/** A term may name only one node. This is also how the controller tells which node an unscheduled pod is for. */
export function affinityFor(nodes: Node[]): Affinity {
  const nodeSelectorTerms = nodes.map(({ metadata }) => ({
    matchFields: [{ key: 'metadata.name', operator: 'In', values: [metadata.name ?? ''] }],
  }));
  return { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
}

/** The fixture's DaemonSet, held to these nodes however many the cluster has. */
export function agentOn({ create }: Scene, nodes: Node[]): Promise<Watched<DaemonSet>> {
  const spec = { nodeSelector: null, affinity: affinityFor(nodes) };
  return create(DaemonSet, 'agent', { spec: { template: { spec } } });
}

/** The same on a Node that has no kubelet. Its pod is bound at once, and tolerates the taints that such a Node has. */
export function agentBoundTo({ create }: Scene, node: Watched<Node>): Promise<Watched<DaemonSet>> {
  const keys = ['kube-relapse.io/no-kubelet', 'node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];
  const tolerations = keys.map((key) => ({ key, operator: 'Exists' }));
  const spec = { nodeSelector: null, nodeName: node.name, tolerations, terminationGracePeriodSeconds: 0 };
  return create(DaemonSet, 'agent', { spec: { template: { spec } } });
}
