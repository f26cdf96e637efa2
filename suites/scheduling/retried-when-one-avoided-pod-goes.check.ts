import { check, usableNodes } from 'kube-relapse';
import { onNode } from '../nodes.ts';
import { kubernetesPull } from '../reports.ts';
import { awayFrom } from './constraints.ts';
import { idlePod, idlePodFixture, placed } from './idle-pods.ts';
import { steadyNodes } from './lookout.ts';
import { isRetried, waitingPod } from './retries.ts';

export default check(
  {
    id: 'scheduling/retried-when-one-avoided-pod-goes',
    rule: 'A pod with two anti-affinity terms is scheduled once the pod that matched one of them has gone.',
    reports: [kubernetesPull(139161)],
    seconds: 25,
    fixtures: [idlePodFixture],
    needs: [usableNodes, steadyNodes],
    knownBugs: [{ bug: 'kubernetes#139161', breaks: isRetried }],
  },
  async (scene) => {
    const here = onNode(scene.use(usableNodes)[0]);
    const cache = await scene.given('a cache has a node', () =>
      placed(scene, idlePod(scene, 'cache', here, { app: 'cache' })),
    );
    const web = await scene.given('a pod that avoids caches and databases waits for that node', () =>
      waitingPod(
        scene,
        idlePod(scene, 'web', { ...here, ...awayFrom('cache', 'database') }),
        /match pod anti-affinity/,
      ),
    );

    await cache.delete();

    await web.verifyRetried();
  },
);
