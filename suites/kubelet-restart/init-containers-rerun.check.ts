import { check, kubeletRestart } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { kubernetesPull } from '../reports.ts';
import { verifyInitRunsAfterReboot } from './unstarted.ts';

export default check(
  {
    id: 'kubelet-restart/init-containers-rerun',
    rule: 'After a reboot every init container of a running pod runs again.',
    reports: [kubernetesPull(138514)],
    seconds: 25,
    fixtures: ['kubelet-restart/unstarted.yaml'],
    needs: [kubeletRestart, sidecars],
    spare: 'node',
  },
  (scene) => verifyInitRunsAfterReboot(scene, 'running'),
);
