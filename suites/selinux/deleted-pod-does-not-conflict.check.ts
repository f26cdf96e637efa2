import { check, eventually, gone, phase } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { onASharedVolume, SharedVolume } from './conflicts.ts';

export default check(
  {
    id: 'selinux/deleted-pod-does-not-conflict',
    rule: 'A deleted pod does not conflict with a pod that uses its volume under another SELinux label.',
    reports: [kubernetesIssue(135628)],
    seconds: 18,
    ...onASharedVolume,
  },
  async (scene) => {
    const volume = await SharedVolume.claim(scene);
    const first = await volume.firstPod();
    await scene.given('the first pod is Completed', () => eventually(first, phase('Succeeded')));
    await first.delete();
    await scene.given('the first pod is gone', () => eventually(first, gone));

    await volume.secondPod();

    await volume.verifyNoEvent();
    await volume.verifyNoSeries();
  },
);
