import { check, eventually, phase } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { onASharedVolume, SharedVolume, silentController } from './conflicts.ts';

export default check(
  {
    id: 'selinux/running-pods-conflict',
    rule: 'Two running pods that use one volume under different SELinux labels are reported as conflicting.',
    reports: [kubernetesIssue(135628), kubernetesIssue(130036)],
    seconds: 10,
    ...onASharedVolume,
    knownBugs: [silentController],
  },
  async (scene) => {
    const volume = await SharedVolume.claim(scene);
    const first = await volume.firstPod({ script: 'exec sleep 600' });
    await scene.given('the first pod runs', () => eventually(first, phase('Running')));

    const second = await volume.secondPod({ spec: { nodeName: first.latest.spec?.nodeName } });
    await scene.given('the second pod runs beside it', () => eventually(second, phase('Running')));

    await volume.verifyConflict();
  },
);
