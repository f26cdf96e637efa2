import { check, usableNodes } from 'kube-relapse';
import { onNode } from '../nodes.ts';
import { kubernetesIssue } from '../reports.ts';
import { awayFrom } from './constraints.ts';
import { idlePod, idlePodFixture, placed } from './idle-pods.ts';
import { steadyNodes } from './lookout.ts';
import { isRetried, waitingPod } from './retries.ts';

export default check(
  {
    id: 'scheduling/retried-when-repelling-pod-goes',
    rule: "A pod that another pod's anti-affinity keeps off a node is scheduled once that pod has gone.",
    reports: [kubernetesIssue(134393)],
    seconds: 25,
    fixtures: [idlePodFixture],
    needs: [usableNodes, steadyNodes],
    knownBugs: [{ bug: 'kubernetes#134393', breaks: isRetried }],
  },
  async (scene) => {
    const here = onNode(scene.use(usableNodes)[0]);
    const loner = await scene.given('a pod that repels web pods has a node', () =>
      placed(scene, idlePod(scene, 'loner', { ...here, ...awayFrom('web') })),
    );
    const web = await scene.given('a web pod waits for that node', () =>
      waitingPod(scene, idlePod(scene, 'web', here, { app: 'web' }), /existing pods anti-affinity/),
    );

    await loner.delete();

    await web.verifyRetried();
  },
);
