import { check } from 'kube-relapse';
import { podExec } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { heldInPostStart, podGoes, verifyGoesWithPostStart } from './hooks.ts';

export default check(
  {
    id: 'kubelet/pod-deletable-during-post-start',
    rule: 'A pod that is deleted while its postStart hook runs goes when its grace period is over.',
    reports: [kubernetesIssue(116032)],
    seconds: 47,
    fixtures: ['kubelet/post-start.yaml'],
    needs: [podExec],
    knownBugs: [
      {
        bug: 'kubernetes#116032',
        breaks: podGoes,
        twin: 'kubelet/pod-deletable-after-post-start',
        lookalike: heldInPostStart,
      },
    ],
  },
  (scene) => verifyGoesWithPostStart(scene, 'running'),
);
