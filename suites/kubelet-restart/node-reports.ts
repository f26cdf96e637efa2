import { isDeepStrictEqual } from 'node:util';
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

/** Sets podCIDR in the kubelet's configuration to $1, or takes it out if that is empty. */
const configureRanges = `
  config=/var/lib/kubelet/config.yaml
  grep -q '^kind: KubeletConfiguration' $config || { echo "$config is not a kubelet's YAML" >&2; exit 1; }
  sed -i '/^podCIDR:/d' $config
  [ -z "$1" ] || sed -i "/^kind: KubeletConfiguration/a podCIDR: '$1'" $config
`;

/**
 * Restarts the kubelet of a Ready node, and waits until it is at work again. It starts knowing the node's pod ranges,
 * since it would otherwise count them as a change, and report for that reason alone.
 */
export async function restartedNode({ given, create, use, place, controls }: Scene): Promise<Restarted> {
  const kubelet = use(kubeletRestart);
  const node = await place.watchClusterWide(Node, kubelet.node.metadata.name ?? '');
  const pod = await create(Pod, 'resident', { spec: onNode(kubelet.node) });
  await given('the node runs a pod', () => eventually(pod, phase('Running')));
  let before = await given('it is Ready', () => eventually(node, condition('Ready')));

  const configure = (ranges: string[] = []): Promise<string> =>
    kubelet.run(['sh', '-ec', configureRanges, 'sh', ranges.join(',')]);
  await given('its kubelet restarts', () =>
    kubelet.restart(async () => {
      await node.catchUp();
      before = node.latest;
      await configure(before.spec?.podCIDRs);
    }),
  );
  const control = controls.kubeletOf(pod);
  await given('the kubelet is at work again', () => control().finally(() => configure()));
  return { node, before, control };
}

export function heartbeatOf({ status }: Node): string {
  return String(status?.conditions?.find(({ type }) => type === 'Ready')?.lastHeartbeatTime ?? '');
}

function factsOf({ status }: Node): object {
  return { ...status, conditions: status?.conditions?.map((one) => ({ ...one, lastHeartbeatTime: undefined })) };
}

/**
 * Whether the first new report was made for its own sake, since even a kubelet with the bug reports a change. One that
 * has yet to look at its runtime has had no time to wait for any.
 */
export function reportedUnprompted(versions: Node[], isNew: (node: Node) => boolean): boolean {
  const index = versions.findIndex(isNew);
  const [previous, first] = [versions[index - 1], versions[index]];
  if (!previous || !first) return false;
  const tooEarly = first.status?.conditions?.some(({ message }) => message?.includes('may not have completed yet'));
  return tooEarly === true || isDeepStrictEqual(factsOf(first), factsOf(previous));
}
