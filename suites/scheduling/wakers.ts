import { isDeepStrictEqual } from 'node:util';
import type { Node, Pod } from 'kube-relapse';

export interface Change<T> {
  type: string;
  object: T;
}

/** What could make the scheduler try a waiting pod again, and so hide that it missed the check's own change. */
export interface Wakers {
  /** The parts of a Node that do so when they change. */
  partsOf(node: Node): unknown;
  /** Whether any pod that leaves any node does so too. */
  departures: boolean;
}

/** Where the scheduler weighs each event for each pod, another namespace's pods wake none that waits on affinity. */
export const nodeChanges: Wakers = {
  partsOf: ({ metadata, spec }) => [metadata.labels, spec?.taints, spec?.unschedulable],
  departures: false,
};

/** Before 1.32 it weighs nothing: each event of a kind wakes every pod that might care. */
export const anyChange: Wakers = {
  partsOf: (node) => [
    nodeChanges.partsOf(node),
    node.metadata.annotations,
    node.status?.allocatable,
    node.status?.conditions?.map(({ type, status }) => [type, status]),
  ],
  departures: true,
};

/** The name of a Node that came, went or changed in a way that counts. */
export function changedNode(before: Node[], changes: Change<Node>[], wakers: Wakers): string | undefined {
  const parts = new Map(before.map((node) => [node.metadata.name, wakers.partsOf(node)]));
  return changes.find(
    ({ type, object }) =>
      type !== 'MODIFIED' || !isDeepStrictEqual(parts.get(object.metadata.name), wakers.partsOf(object)),
  )?.object.metadata.name;
}

/** The name of a pod of another namespace that left its node before this pod got one. */
export function departedPod(changes: Change<Pod>[], { metadata: ours }: Pod): string | undefined {
  const end = changes.findIndex(({ object }) => object.metadata.uid === ours.uid && object.spec?.nodeName);
  const departure = changes
    .slice(0, end < 0 ? undefined : end)
    .find(
      ({ type, object }) => type === 'DELETED' && object.spec?.nodeName && object.metadata.namespace !== ours.namespace,
    );
  return departure && `${departure.object.metadata.namespace}/${departure.object.metadata.name}`;
}
