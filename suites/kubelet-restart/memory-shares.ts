import { Pod, type Node, type Scene, type Watched } from 'kube-relapse';
import { onNode } from '../nodes.ts';

/** Creates a fixture's pod on a node, with each main container requesting this percentage of the node's memory. */
export function createWithMemoryShare(
  { create, manifest }: Scene,
  name: string,
  node: Node,
  percent: number,
): Promise<Watched<Pod>> {
  const whole = node.status?.allocatable?.memory ?? '';
  // Rounded up in the node's own unit.
  const memory = whole.replace(/^\d+/, (count) => String(Math.ceil((Number(count) * percent) / 100)));
  const containers = manifest(Pod, name).spec?.containers.map((one) => ({
    ...one,
    resources: { requests: { memory } },
  }));
  return create(Pod, name, { spec: { ...onNode(node), containers } });
}
