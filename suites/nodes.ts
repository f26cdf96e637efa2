import type { Node } from 'kube-relapse';

export const hostnameLabel = 'kubernetes.io/hostname';

/** A node's label, which need not be its name. */
export function hostnameOf({ metadata }: Node): string {
  return metadata.labels?.[hostnameLabel] ?? '';
}

/** The part of a pod's spec that has the scheduler put it on this node. */
export function onNode(node: Node): { nodeSelector: Record<string, string> } {
  return { nodeSelector: { [hostnameLabel]: hostnameOf(node) } };
}
