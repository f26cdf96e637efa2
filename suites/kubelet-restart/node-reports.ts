import {
  condition,
  eventually,
  kubeletRestart,
  Node,
  phase,
  Pod,
  type Control,
  type Scene,
  type Watched,
} from 'kube-relapse';
import { onNode } from '../nodes.ts';

interface Restarted {
  node: Watched<Node>;
  /** The node as the old kubelet left it. */
  before: Node;
  control: Control;
}

/** Restarts the kubelet of a Ready node, and waits until it is at work again. */
export async function restartedNode({ given, create, use, place, controls }: Scene): Promise<Restarted> {
  const kubelet = use(kubeletRestart);
  const node = await place.watchClusterWide(Node, kubelet.node.metadata.name ?? '');
  const pod = await create(Pod, 'resident', { spec: onNode(kubelet.node) });
  await given('the node runs a pod', () => eventually(pod, phase('Running')));
  let before = await given('it is Ready', () => eventually(node, condition('Ready')));

  await given('its kubelet restarts', () =>
    kubelet.restart(async () => {
      await node.catchUp();
      before = node.latest;
    }),
  );
  const control = controls.kubeletOf(pod);
  await given('the kubelet is at work again', control);
  return { node, before, control };
}

export function heartbeatOf({ status }: Node): string {
  return String(status?.conditions?.find(({ type }) => type === 'Ready')?.lastHeartbeatTime ?? '');
}
