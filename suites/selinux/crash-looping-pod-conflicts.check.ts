import { check, eventually, ownContainers, state, type Pod } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { onASharedVolume, SharedVolume, silentController } from './conflicts.ts';

const restarted = state('restarted', (pod: Pod) => ownContainers(pod).some(({ restartCount }) => restartCount > 0));

export default check(
  {
    id: 'selinux/crash-looping-pod-conflicts',
    rule: 'A crash-looping pod may run again, so it still conflicts with a pod that has another SELinux label.',
    reports: [kubernetesIssue(135628), kubernetesIssue(130036)],
    seconds: 10,
    ...onASharedVolume,
    knownBugs: [silentController],
  },
  async (scene) => {
    const volume = await SharedVolume.claim(scene);
    const first = await volume.firstPod({ script: 'exit 1', spec: { restartPolicy: 'Always' } });
    await scene.given('the first pod keeps crashing', () => eventually(first, restarted));

    await volume.secondPod();

    await volume.verifyConflict();
  },
);
