import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { onASharedVolume, SharedVolume, unlabelledPodsIgnored } from './conflicts.ts';

export default check(
  {
    id: 'selinux/unlabelled-pod-conflicts',
    rule: 'A pod with no SELinux level conflicts with a pod that uses its volume under one.',
    reports: [kubernetesIssue(133424)],
    seconds: 6,
    ...onASharedVolume,
    knownBugs: [unlabelledPodsIgnored],
  },
  async (scene) => {
    const volume = await SharedVolume.claim(scene);
    await scene.given('the claim is bound', () => volume.bind());
    scene.shortcut('The pods are never scheduled, which the controller does not mind.');

    await volume.firstPod({ spec: { schedulerName: 'nobody' } });
    await volume.secondPod({ spec: { schedulerName: 'nobody', securityContext: null } });

    await scene.given('two pods with different levels conflict', () => volume.controlPairConflicts());
    await volume.verifyConflict();
  },
);
