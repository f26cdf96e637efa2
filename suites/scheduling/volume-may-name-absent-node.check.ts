import { check, extraNodes } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { boundVolume, boundVolumeFixture, localTo, reachesVolume, verifyReachesVolume } from './bound-volumes.ts';
import { addNode, clearingPods } from './extra-nodes.ts';
import { idlePodFixture } from './idle-pods.ts';

export default check(
  {
    id: 'scheduling/volume-may-name-absent-node',
    rule: "A pod goes to its volume's node, even if the volume also names a node that does not exist.",
    reports: [kubernetesIssue(123465)],
    seconds: 2,
    fixtures: [idlePodFixture, boundVolumeFixture],
    needs: [extraNodes],
    spare: 'control plane',
    leaveUnset: ['nodeSelector'],
    knownBugs: [{ bug: 'kubernetes#123465', breaks: reachesVolume }],
  },
  clearingPods(async (scene) => {
    const { name } = await scene.given('there is a node', () => addNode(scene));
    const claim = await scene.given('a volume on it and on an absent one is bound', () =>
      boundVolume(scene, localTo(name, scene.uniqueName('absent'))),
    );

    await verifyReachesVolume(scene, claim, name, /nodeinfo not found/);
  }),
);
