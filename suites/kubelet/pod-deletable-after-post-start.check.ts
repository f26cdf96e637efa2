import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { verifyGoesWithPostStart } from './hooks.ts';

export default check(
  {
    id: 'kubelet/pod-deletable-after-post-start',
    rule: 'A pod that is deleted after its postStart hook has ended goes when its grace period is over.',
    reports: [kubernetesIssue(116032)],
    seconds: 12,
    fixtures: ['kubelet/post-start.yaml'],
  },
  (scene) => verifyGoesWithPostStart(scene, 'ended'),
);
