import { check, twoNodes, type Node, type Pod } from 'kube-relapse';
import { onNode } from '../nodes.ts';
import { kubernetesIssue } from '../reports.ts';
import { beside } from './constraints.ts';
import { idlePod, idlePodFixture, placed } from './idle-pods.ts';
import { steadyNodes } from './lookout.ts';
import { isRetried, waitingPod } from './retries.ts';

export default check(
  {
    id: 'scheduling/retried-when-last-peer-goes',
    rule: 'A pod with affinity to its own kind is scheduled once its last peer, on a node that it cannot use, has gone.',
    reports: [kubernetesIssue(141354)],
    seconds: 25,
    fixtures: [idlePodFixture],
    needs: [twoNodes, steadyNodes],
    knownBugs: [{ bug: 'kubernetes#141354', breaks: isRetried }],
  },
  async (scene) => {
    scene.shortcut('A node selector keeps the replacement off the first node, where the report has a cordon.');
    const [first, second] = scene.use(twoNodes);
    const replica = (name: string, node: Node): Pod =>
      idlePod(scene, name, { ...onNode(node), ...beside('web') }, { app: 'web' });
    const old = await scene.given('the only replica has a node', () => placed(scene, replica('old', first)));
    const replacement = await scene.given('its replacement waits for another node', () =>
      waitingPod(scene, replica('replacement', second), /match pod affinity/),
    );

    await old.delete();

    await replacement.verifyRetried();
  },
);
