import { eventually, Inconclusive, need, Node, Pod, type Need, type Scene } from 'kube-relapse';
import { isExtraNodeOf } from './extra-nodes.ts';
import { anyChange, changedNode, departedPod, nodeChanges, type Change, type Wakers } from './wakers.ts';

const toFollow = (resource: string): { verb: string; resource: string }[] =>
  ['list', 'watch'].map((verb) => ({ verb, resource }));

export const steadyNodes: Need<Wakers> = need({
  name: 'a view of the nodes',
  permissions: toFollow('nodes'),
  find: async () => nodeChanges,
});

export const quietCluster: Need<Wakers> = need({
  name: 'a view of all nodes and pods',
  permissions: [...toFollow('nodes'), ...toFollow('pods')],
  alone: true,
  find: async () => anyChange,
});

/** A pod that is this late in going is stuck, and no longer worth waiting for. */
const overdueMs = 10_000;

/** To the scheduler, a pod that ends has gone. */
const unfinished = 'status.phase!=Succeeded,status.phase!=Failed';

/** Starts looking. What it resolves to throws if anything but the check may have woken the pod since. */
export async function postLookout(scene: Scene, wakers: Wakers): Promise<(placedPod: Pod) => Promise<void>> {
  const { client } = scene.cluster;
  if (wakers.departures) await untilEarlierPodsAreGone(scene);
  const nodes = await client.snapshot({ kind: Node });
  const pods = await client.snapshot({ kind: Pod, namespace: scene.namespace });

  return async (placedPod) => {
    const [ofNodes, ofPods] = await Promise.all([
      changesSince<Node>(scene, 'nodes', nodes.resourceVersion),
      wakers.departures ? changesSince<Pod>(scene, 'pods', pods.resourceVersion, unfinished) : [],
    ]);
    const foreign = ofNodes.filter(({ object }) => !isExtraNodeOf(scene, object));
    const node = changedNode(nodes.items, foreign, wakers);
    const pod = departedPod(ofPods, placedPod);
    if (!node && !pod) return;
    const cause = node ? `the Node ${node} changed` : `the pod ${pod} left its node`;
    throw new Inconclusive(
      `${cause} meanwhile, which may be why the pod was tried again. Run it again when the cluster is quieter`,
    );
  };
}

async function untilEarlierPodsAreGone({ cluster, read, namespace: own }: Scene): Promise<void> {
  const isLeaving = ({ metadata: { namespace, deletionTimestamp }, spec }: Pod): boolean =>
    namespace !== own &&
    Boolean(spec?.nodeName && deletionTimestamp && Date.now() - Date.parse(deletionTimestamp) < overdueMs);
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
  fieldSelector?: string,
): Promise<Change<T>[]> {
  const changes: Change<T>[] = [];
  await cluster.client.watch<T>(
    { path: `/api/v1/${plural}`, query: { fieldSelector }, label: plural },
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
