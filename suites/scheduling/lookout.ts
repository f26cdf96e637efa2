import { eventually, Inconclusive, leaveToDisrupt, need, Node, Pod, type Need, type Scene } from 'kube-relapse';
import { isExtraNodeOf, osLabel } from './extra-nodes.ts';
import { anyChange, changedNode, departedPod, nodeChanges, type Change, type Wakers } from './wakers.ts';

const toFollow = (resource: string): { verb: string; resource: string }[] =>
  ['list', 'watch'].map((verb) => ({ verb, resource }));

export const steadyNodes: Need<Wakers> = need({
  name: 'a view of the nodes',
  permissions: toFollow('nodes'),
  watchesNodes: true,
  find: async () => nodeChanges,
});

/** No selector can narrow its watch of pods, and a cluster in use is seldom quiet enough, so it takes leave. */
export const quietCluster: Need<Wakers> = need({
  name: 'a view of all nodes and pods, and leave to add Node objects',
  kinds: [Node],
  permissions: [...toFollow('nodes'), ...toFollow('pods')],
  alone: 'quiet scheduler',
  exclusive: () => ['the nodes'],
  find: (cluster) => cluster.find(leaveToDisrupt).then(() => anyChange),
});

/** A pod that is this late in going is stuck, and no longer worth waiting for. */
const overdueMs = 10_000;

/** To the scheduler, a pod that ends has gone. */
const unfinished = 'status.phase!=Succeeded,status.phase!=Failed';

/** The Nodes that a kubelet registered, and those with none, whose changes wake a pod just as well. */
const nodeSelectors = [osLabel, `!${osLabel}`];

/** Starts looking. What it resolves to throws if anything but the check may have woken the pod since. */
export async function postLookout(scene: Scene, wakers: Wakers): Promise<(placedPod: Pod) => Promise<void>> {
  const { client } = scene.cluster;
  if (wakers.departures) await untilEarlierPodsAreGone(scene);
  const nodeLookouts = await Promise.all(nodeSelectors.map((selector) => lookAtNodes(scene, selector, wakers)));
  const pods = await client.snapshot({ kind: Pod, namespace: scene.namespace });

  return async (placedPod) => {
    const [changedNodes, ofPods] = await Promise.all([
      Promise.all(nodeLookouts.map((look) => look())),
      wakers.departures ? changesSince<Pod>(scene, 'pods', pods.resourceVersion, { fieldSelector: unfinished }) : [],
    ]);
    const node = changedNodes.find(Boolean);
    const pod = departedPod(ofPods, placedPod);
    if (!node && !pod) return;
    const cause = node ? `the Node ${node} changed` : `the pod ${pod} left its node`;
    throw new Inconclusive(
      `${cause} meanwhile, which may be why the pod was tried again. Run it again when the cluster is quieter`,
    );
  };
}

/** What it resolves to names a Node, other than the check's own, that has changed since. */
async function lookAtNodes(
  scene: Scene,
  labelSelector: string,
  wakers: Wakers,
): Promise<() => Promise<string | undefined>> {
  const { items, resourceVersion } = await scene.cluster.client.snapshot({ kind: Node, labelSelector });
  return async () => {
    const changes = await changesSince<Node>(scene, 'nodes', resourceVersion, { labelSelector });
    const foreign = changes.filter(({ object }) => !isExtraNodeOf(scene, object));
    return changedNode(items, foreign, wakers);
  };
}

async function untilEarlierPodsAreGone({ cluster, read, namespace: own }: Scene): Promise<void> {
  const isLeaving = ({ metadata: { namespace, deletionTimestamp }, spec }: Pod): boolean =>
    namespace !== own &&
    Boolean(spec?.nodeName && deletionTimestamp && cluster.client.now() - Date.parse(deletionTimestamp) < overdueMs);
  const ofTheSuite = { kind: Pod, labelSelector: 'app.kubernetes.io/name=kube-relapse' };
  const leaving = read(
    "earlier checks' pods that are leaving",
    async () => (await cluster.client.list(ofTheSuite)).filter(isLeaving).length,
  );
  await eventually(leaving, 0);
}

/** The server replays what it remembers at once, and refuses if it has forgotten any of it. */
async function changesSince<T>(
  { cluster, place }: Scene,
  plural: string,
  resourceVersion: string,
  query: Record<string, string>,
): Promise<Change<T>[]> {
  const changes: Change<T>[] = [];
  await cluster.client.watch<T>(
    { path: `/api/v1/${plural}`, query, label: plural },
    {
      resourceVersion,
      seconds: 1,
      graceMs: 30_000,
      freshConnection: false,
      signal: place.recorder.stopped,
      onEvent: (event) => changes.push(event),
    },
  );
  return changes.filter(({ type }) => type !== 'BOOKMARK');
}
