import { check, type Pod } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { spread } from './constraints.ts';
import { addNode, clearingPods, onExtraNodes } from './extra-nodes.ts';
import { idlePod, idlePodFixture, placed } from './idle-pods.ts';
import { quietCluster } from './lookout.ts';
import { isRetried, waitingPod } from './retries.ts';

const labels = { pool: 'web' };

export default check(
  {
    id: 'scheduling/retried-when-empty-node-goes',
    rule: 'A pod that topology spread holds back for an empty node is scheduled once that node has been deleted.',
    reports: [kubernetesPull(127464)],
    seconds: 6,
    fixtures: [idlePodFixture],
    needs: [quietCluster],
    spare: 'control plane',
    leaveUnset: ['nodeSelector'],
    knownBugs: [{ bug: 'kubernetes#127464', breaks: isRetried }],
  },
  clearingPods(async (scene) => {
    scene.shortcut('A node outside the pool is deleted too.');
    const [broken, , spare] = await scene.given('one of the two nodes of a pool takes no pods', () =>
      Promise.all([
        addNode(scene, { labels, taint: 'kube-relapse.io/broken' }),
        addNode(scene, { labels }),
        addNode(scene),
      ]),
    );
    const replica = (name: string): Pod =>
      idlePod(scene, name, { ...onExtraNodes(scene, labels), ...spread('web') }, { app: 'web' });
    await scene.given('a replica has the other', () => placed(scene, replica('first')));
    const second = await scene.given('the next is held back', () =>
      waitingPod(scene, replica('second'), /topology spread/, quietCluster),
    );

    await broken.delete();
    // A fixed scheduler may try the pod again just before it forgets the node. A second deletion makes up for that.
    await spare.delete();

    await second.verifyRetried();
  }),
);
