import { check, condition, eventually, phase } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { onASharedVolume, SharedVolume, silentController } from './conflicts.ts';

export default check(
  {
    id: 'selinux/unscheduled-pod-conflicts',
    rule: 'A pod that waits to be scheduled may yet run, so it conflicts with a pod that has another SELinux label.',
    reports: [kubernetesIssue(135628), kubernetesIssue(130036)],
    seconds: 10,
    ...onASharedVolume,
    knownBugs: [silentController],
  },
  async (scene) => {
    const volume = await SharedVolume.claim(scene);
    const first = await volume.firstPod({ script: 'exec sleep 600' });
    await scene.given('the first pod runs', () => eventually(first, phase('Running')));

    const second = await volume.secondPod({ spec: { nodeSelector: { 'kube-relapse.io/no-such-node': 'true' } } });
    await scene.given('the second pod finds no node', () => eventually(second, condition('PodScheduled', 'False')));

    await volume.verifyConflict();
  },
);
