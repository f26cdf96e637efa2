import { check } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { spread } from './constraints.ts';
import { addNode, clearingPods, onExtraNodes } from './extra-nodes.ts';
import { idlePod, idlePodFixture, placed } from './idle-pods.ts';
import { quietCluster } from './lookout.ts';
import { isRetried, waitingPod } from './retries.ts';

export default check(
  {
    id: 'scheduling/retried-when-spread-peer-relabelled',
    rule: 'A pod that topology spread holds back is scheduled once the peer that was in its way no longer counts.',
    reports: [kubernetesPull(122627)],
    seconds: 6,
    fixtures: [idlePodFixture],
    needs: [quietCluster],
    spare: 'control plane',
    leaveUnset: ['nodeSelector'],
    knownBugs: [{ bug: 'kubernetes#122627', breaks: isRetried }],
  },
  clearingPods(async (scene) => {
    await scene.given('there is one node for the replicas', () => addNode(scene));
    const onePerNode = { ...onExtraNodes(scene), ...spread('web', 2) };
    const peer = await scene.given('a replica has a node', () =>
      placed(scene, idlePod(scene, 'first', onePerNode, { app: 'web' })),
    );
    const second = await scene.given('another waits for that node', () =>
      waitingPod(scene, idlePod(scene, 'second', onePerNode, { app: 'web' }), /topology spread/, quietCluster),
    );

    await peer.patch({ metadata: { labels: { app: 'retired' } } });

    await second.verifyRetried();
  }),
);
