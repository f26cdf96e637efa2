import { check } from 'kube-relapse';
import { podExec } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { verifyGoesWithPostStart } from './hooks.ts';

export default check(
  {
    id: 'kubelet/pod-deletable-after-post-start',
    rule: 'A pod that is deleted after its postStart hook has ended goes when its grace period is over.',
    reports: [kubernetesIssue(116032)],
    seconds: 18,
    fixtures: ['kubelet/post-start.yaml'],
    needs: [podExec],
  },
  (scene) => verifyGoesWithPostStart(scene, 'ended'),
);
