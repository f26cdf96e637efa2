import { check, extraNodes, type Pod } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { spread } from './constraints.ts';
import { addNode, clearingPods, onExtraNodes } from './extra-nodes.ts';
import { idlePod, idlePodFixture, placed } from './idle-pods.ts';
import { quietCluster } from './lookout.ts';
import { isRetried, waitingPod } from './retries.ts';

export default check(
  {
    id: 'scheduling/retried-when-empty-node-goes',
    rule: 'A pod that topology spread holds back for an empty node is scheduled once that node has been deleted.',
    reports: [kubernetesPull(127464)],
    seconds: 6,
    fixtures: [idlePodFixture],
    needs: [extraNodes, quietCluster],
    leaveUnset: ['nodeSelector'],
    knownBugs: [{ bug: 'kubernetes#127464', breaks: isRetried }],
  },
  clearingPods(async (scene) => {
    const [broken] = await scene.given('one of two nodes takes no pods', () =>
      Promise.all([addNode(scene, { taint: 'kube-relapse.io/broken' }), addNode(scene)]),
    );
    const replica = (name: string): Pod =>
      idlePod(scene, name, { ...onExtraNodes(scene), ...spread('web') }, { app: 'web' });
    await scene.given('a replica has the other', () => placed(scene, replica('first')));
    const second = await scene.given('the next is held back', () =>
      waitingPod(scene, replica('second'), /topology spread/, quietCluster),
    );

    await broken.delete();

    await second.verifyRetried();
  }),
);
