import {
  eventually,
  need,
  phase,
  Pod,
  timeouts,
  Unmet,
  usableNodes,
  type Need,
  type Node,
  type Scene,
} from 'kube-relapse';
import { onNode } from '../nodes.ts';

export const meteredNode: Need<Node> = need({
  name: 'a node that meters local storage',
  async find(cluster) {
    const node = (await cluster.find(usableNodes)).find(({ status }) => status?.allocatable?.['ephemeral-storage']);
    if (node) return node;
    throw new Unmet('no node meters local storage', 'Turn localStorageCapacityIsolation on in one kubelet.');
  },
});

export const evicted = { status: { phase: 'Failed', reason: 'Evicted' } };
export const podIsEvicted = 'the pod is evicted';

/** The limit in the fixtures. */
const limitBytes = 2 ** 20;

/** One container of the pod logs more than its own limit, while the pod stays far below the sum of its limits. */
export async function verifyEvictedFor(scene: Scene, writer: 'main' | 'sidecar'): Promise<void> {
  const { given, verify, create, read, use } = scene;
  const spec = onNode(use(meteredNode));
  const pod = await create(Pod, `${writer}-writes`, { spec });
  const isOver = read(
    'whether it is over its limit',
    async () => pod.is(evicted) || (await pod.logs(writer)).length > limitBytes,
  );
  await given(`the ${writer} container passes its limit`, () => eventually(isOver, true));

  const latecomer = await create(Pod, 'latecomer', { spec });
  const control = (): Promise<Pod> => eventually(latecomer, evicted);
  await given('the kubelet evicts a pod that passed its limit later', control);
  const deadline = Date.now() + timeouts.kubelet;

  // A round of the kubelet's evicts one pod after another, in no order. Only the next round shows that it is over.
  if (!pod.is(evicted)) {
    const straggler = await create(Pod, 'latecomer', { metadata: { name: 'straggler' }, spec });
    await given('it evicts another in a later round', () => eventually(straggler, evicted));
  }

  const within = Math.max(timeouts.statusUpdate, Math.ceil((deadline - Date.now()) / 1000) * 1000);
  await verify(podIsEvicted, () => eventually(pod, evicted, { within, control }), {
    signature: () => pod.is(phase('Running')),
  });
}
