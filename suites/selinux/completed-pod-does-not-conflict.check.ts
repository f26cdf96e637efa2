import { check, eventually, phase } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { finishedPodsConflict, noEvent, noSeries, onASharedVolume, SharedVolume } from './conflicts.ts';

const finished = 'the first pod is Completed';

export default check(
  {
    id: 'selinux/completed-pod-does-not-conflict',
    rule: 'A Completed pod does not conflict with a pod that uses its volume under another SELinux label.',
    reports: [kubernetesIssue(135628)],
    seconds: 15,
    ...onASharedVolume,
    knownBugs: [finishedPodsConflict([noEvent, noSeries], finished)],
  },
  async (scene) => {
    const volume = await SharedVolume.claim(scene);
    await scene.given(finished, async () => eventually(await volume.firstPod(), phase('Succeeded')));

    await volume.secondPod();

    await volume.verifyNoEvent();
    await volume.verifyNoSeries();
  },
);
