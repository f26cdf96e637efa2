import { check, kubeletRestart } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { podIsPending, verifyPendingAfterReboot } from './reboot.ts';

export default check(
  {
    id: 'kubelet-restart/pending-while-init-container-reruns',
    rule: 'After a reboot of its node, a pod is Pending while its init container runs again.',
    reports: [kubernetesIssue(126650)],
    seconds: 12,
    needs: [kubeletRestart],
    spare: 'node',
    knownBugs: [{ bug: 'kubernetes#126650', breaks: podIsPending }],
  },
  verifyPendingAfterReboot,
);
