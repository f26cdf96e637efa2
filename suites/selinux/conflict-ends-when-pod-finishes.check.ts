import { check, eventually, phase } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { finishedPodsConflict, noSeries, onASharedVolume, SharedVolume } from './conflicts.ts';
import { warningMetrics } from './controller.ts';

const finished = 'the first pod is Completed';

export default check(
  {
    id: 'selinux/conflict-ends-when-pod-finishes',
    rule: 'The conflict metric drops its series when one of two conflicting pods finishes.',
    reports: [kubernetesIssue(135628)],
    seconds: 18,
    ...onASharedVolume,
    needs: [...onASharedVolume.needs, warningMetrics],
    knownBugs: [finishedPodsConflict([noSeries], finished)],
  },
  async (scene) => {
    const volume = await SharedVolume.claim(scene);
    const first = await volume.firstPod({ script: 'until [ -e /dev/shm/finish ]; do sleep 1; done' });
    await scene.given('the first pod runs', () => eventually(first, phase('Running')));
    await volume.secondPod();
    await scene.given('the two pods conflict', () => volume.untilConflicting());

    await first.exec(['touch', '/dev/shm/finish']);
    await scene.given(finished, () => eventually(first, phase('Succeeded')));

    await volume.verifyNoSeries();
  },
);
