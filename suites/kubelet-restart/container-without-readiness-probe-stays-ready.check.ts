import { check, kubeletRestart } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { verifyStaysReady } from './readiness.ts';

export default check(
  {
    id: 'kubelet-restart/container-without-readiness-probe-stays-ready',
    rule: 'A container that has only a liveness probe stays ready when its kubelet restarts.',
    reports: [kubernetesIssue(100277)],
    seconds: 33,
    fixtures: ['kubelet-restart/probed.yaml'],
    needs: [kubeletRestart],
    spare: 'node',
  },
  (scene) => verifyStaysReady(scene, 'liveness'),
);
