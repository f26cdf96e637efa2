import { check, Node } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { beside } from './constraints.ts';
import { addNode, clearingPods, extraNodeTolerations, osLabel, removeTaint } from './extra-nodes.ts';
import { idlePod, idlePodFixture } from './idle-pods.ts';
import { quietCluster } from './lookout.ts';
import { isRetried, waitingPod } from './retries.ts';

const starting = 'kube-relapse.io/starting';

/** A pod that any node turned down for a taint, a selector or its room is woken by every change of taints. */
const forAffinityAlone = /^0\/(\d+) nodes are available: \1 node\(s\) didn't match pod affinity/;

export default check(
  {
    id: 'scheduling/retried-when-new-node-untainted',
    rule: 'A pod that affinity keeps off every node is scheduled once a new node that suits it has lost its start-up taint.',
    reports: [kubernetesIssue(123509)],
    seconds: 8,
    fixtures: [idlePodFixture],
    needs: [quietCluster],
    spare: 'control plane',
    leaveUnset: ['nodeSelector'],
    knownBugs: [{ bug: 'kubernetes#123509', breaks: isRetried }],
  },
  clearingPods(async (scene) => {
    scene.shortcut('The pod has affinity over a label that no node has yet, where the report has anti-affinity.');
    const topologyKey = `kube-relapse.io/${scene.namespace}`;
    await scene.given('there is a node', () => addNode(scene));
    const nodes = await scene.cluster.client.list({ kind: Node, labelSelector: osLabel });
    const taints = nodes.flatMap(({ spec }) => spec?.taints ?? []);
    const tolerations = [
      ...extraNodeTolerations,
      ...[...new Set(taints.map(({ key }) => key))].map((key) => ({ key, operator: 'Exists' })),
    ];
    const manifest = idlePod(scene, 'web', { ...beside('web', { topologyKey }), tolerations }, { app: 'web' });
    const web = await scene.given('no node suits the pod', () =>
      waitingPod(scene, manifest, forAffinityAlone, quietCluster),
    );
    const node = await scene.given('one that does joins, tainted', () =>
      addNode(scene, { labels: { [topologyKey]: 'new' }, taint: starting }),
    );
    await scene.given('the pod still waits', () => web.rest());

    await removeTaint(node, starting);

    await web.verifyRetried();
  }),
);
