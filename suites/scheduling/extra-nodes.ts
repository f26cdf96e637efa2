import { eventually, Node, Pod, state, type Check, type Scene, type Watched } from 'kube-relapse';
import { hostnameLabel } from '../nodes.ts';
import type { Labels, Spec } from './idle-pods.ts';

/** Both a label, whose value is the check's namespace, and a taint. */
const reserved = 'kube-relapse.io/reserved';

/** A kubelet gives it to its Node. */
export const osLabel = 'kubernetes.io/os';

/** Keeps a cloud from looking for the machine, to add it to the cluster's load balancers. */
const unbalanced = { 'node.kubernetes.io/exclude-from-external-load-balancers': '' };

const notReady = 'node.kubernetes.io/not-ready';

export const extraNodeTolerations = [reserved, 'node.kubernetes.io/unreachable'].map((key) => ({
  key,
  operator: 'Exists',
}));

interface ExtraNode {
  name?: string;
  labels?: Labels;
  /** The key of a taint that the check's pods do not tolerate. */
  taint?: string;
}

/** Adds a Node of 20 cores and 20 GiB with no kubelet. It names no operating system, so most DaemonSets pass it by. */
export async function addNode(
  scene: Scene,
  { name = scene.uniqueName('node'), labels, taint }: ExtraNode = {},
): Promise<Watched<Node>> {
  scene.shortcut('The nodes are objects with no kubelet.');
  const node = await scene.place.create<Node>({
    ...Node,
    metadata: { name, labels: { [reserved]: scene.namespace, [hostnameLabel]: name, ...unbalanced, ...labels } },
    spec: { taints: [reserved, ...(taint ? [taint] : [])].map((key) => ({ key, effect: 'NoSchedule' })) },
    status: { capacity: { cpu: '20', memory: '20Gi', pods: '110' }, conditions: [{ type: 'Ready', status: 'True' }] },
  });
  const admitted = state(
    'rid of the taint of a new node',
    ({ spec }: Node) => !spec?.taints?.some(({ key }) => key === notReady),
  );
  await eventually(node, admitted);
  return node;
}

export function removeTaint(node: Watched<Node>, taint: string): Promise<Node> {
  return node.patch({ spec: { taints: node.latest.spec?.taints?.filter(({ key }) => key !== taint) } });
}

export function isExtraNodeOf({ namespace }: Scene, { metadata }: Node): boolean {
  return metadata.labels?.[reserved] === namespace;
}

/** The part of a spec that keeps a pod to the check's own nodes, or to those of them with these labels. */
export function onExtraNodes({ namespace }: Scene, labels?: Labels): Spec {
  return { nodeSelector: { [reserved]: namespace, ...labels }, tolerations: extraNodeTolerations };
}

/** With no kubelet to confirm that they have stopped, the body's pods would hold up their namespace for a minute. */
export function clearingPods(body: Check['body']): Check['body'] {
  return (scene) =>
    body(scene).finally(() =>
      scene.cluster.client.deleteAll({ kind: Pod, namespace: scene.namespace }, { gracePeriodSeconds: 0 }),
    );
}
