import { check, usableNodes } from 'kube-relapse';
import { onNode } from '../nodes.ts';
import { kubernetesPull } from '../reports.ts';
import { awayFrom } from './constraints.ts';
import { idlePod, idlePodFixture, placed } from './idle-pods.ts';
import { steadyNodes } from './lookout.ts';
import { isRetried, waitingPod } from './retries.ts';

export default check(
  {
    id: 'scheduling/retried-when-own-label-changes',
    rule: 'A pod that is kept off a node for its label is scheduled once that label has changed.',
    reports: [kubernetesPull(135394)],
    seconds: 25,
    fixtures: [idlePodFixture],
    needs: [usableNodes, steadyNodes],
    knownBugs: [{ bug: 'kubernetes#135394', breaks: isRetried }],
  },
  async (scene) => {
    const here = onNode(scene.use(usableNodes)[0]);
    await scene.given('a pod that repels canaries has a node', () =>
      placed(scene, idlePod(scene, 'stable', { ...here, ...awayFrom('canary') })),
    );
    const canary = await scene.given('a canary waits for that node', () =>
      waitingPod(scene, idlePod(scene, 'canary', here, { app: 'canary' }), /existing pods anti-affinity/),
    );

    await canary.pod.patch({ metadata: { labels: { app: 'promoted' } } });

    await canary.verifyRetried();
  },
);
