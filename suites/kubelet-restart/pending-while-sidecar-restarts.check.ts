import { check, kubeletRestart } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { kubernetesIssue } from '../reports.ts';
import { podIsPending, verifyPendingAfterReboot } from './reboot.ts';

export default check(
  {
    id: 'kubelet-restart/pending-while-sidecar-restarts',
    rule: 'After a reboot of its node, a pod is Pending until its sidecar has started again.',
    reports: [kubernetesIssue(127793)],
    seconds: 12,
    needs: [kubeletRestart, sidecars],
    spare: 'node',
    knownBugs: [{ bug: 'kubernetes#127793', breaks: podIsPending }],
  },
  verifyPendingAfterReboot,
);
