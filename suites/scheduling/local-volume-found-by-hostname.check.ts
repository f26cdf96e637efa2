import { check, extraNodes } from 'kube-relapse';
import { hostnameLabel } from '../nodes.ts';
import { kubernetesIssue } from '../reports.ts';
import { boundVolume, boundVolumeFixture, localTo, reachesVolume, verifyReachesVolume } from './bound-volumes.ts';
import { addNode, clearingPods } from './extra-nodes.ts';
import { idlePodFixture } from './idle-pods.ts';

export default check(
  {
    id: 'scheduling/local-volume-found-by-hostname',
    rule: 'A pod goes to the node whose hostname label its local volume names, whatever that node is called.',
    reports: [kubernetesIssue(125336)],
    seconds: 2,
    fixtures: [idlePodFixture, boundVolumeFixture],
    needs: [extraNodes],
    spare: 'control plane',
    leaveUnset: ['nodeSelector'],
    knownBugs: [{ bug: 'kubernetes#125336', breaks: reachesVolume }],
  },
  clearingPods(async (scene) => {
    // The schedulers of 1.29.5, 1.30.0 and 1.30.1 crash if a volume's hostname is the name of no node at all.
    scene.shortcut("Each of two nodes has the other's name for its hostname.");
    const [name, hostname] = [scene.uniqueName('node'), scene.uniqueName('node')];
    await scene.given("a node's hostname is not its name", () =>
      Promise.all([
        addNode(scene, { name, labels: { [hostnameLabel]: hostname } }),
        addNode(scene, { name: hostname, labels: { [hostnameLabel]: name } }),
      ]),
    );
    const claim = await scene.given('a volume on that host is bound', () => boundVolume(scene, localTo(hostname)));

    await verifyReachesVolume(scene, claim, name, /volume node affinity conflict/);
  }),
);
