import { check, usableNodes } from 'kube-relapse';
import { onNode } from '../nodes.ts';
import { kubernetesIssue } from '../reports.ts';
import { beside } from './constraints.ts';
import { idlePod, idlePodFixture, placed } from './idle-pods.ts';
import { steadyNodes } from './lookout.ts';
import { isRetried, waitingPod } from './retries.ts';

export default check(
  {
    id: 'scheduling/retried-when-peer-in-selected-namespace-comes',
    rule: 'A pod whose affinity has a namespace selector is scheduled once a matching pod has a node.',
    reports: [kubernetesIssue(141953)],
    seconds: 25,
    fixtures: [idlePodFixture],
    needs: [usableNodes, steadyNodes],
    knownBugs: [{ bug: 'kubernetes#141953', breaks: isRetried }],
  },
  async (scene) => {
    scene.shortcut("The selector picks the pod's own namespace, where the report has another.");
    const here = onNode(scene.use(usableNodes)[0]);
    const namespaceSelector = { matchLabels: { 'kubernetes.io/metadata.name': scene.namespace } };
    const follower = await scene.given('a pod waits for a worker', () =>
      waitingPod(
        scene,
        idlePod(scene, 'follower', { ...here, ...beside('worker', { namespaceSelector }) }),
        /match pod affinity/,
      ),
    );

    await scene.given('a worker has a node', () => placed(scene, idlePod(scene, 'worker', here, { app: 'worker' })));

    await follower.verifyRetried();
  },
);
