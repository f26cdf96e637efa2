import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { verifySwitchToRecreate } from './strategy-change.ts';

export default check(
  {
    id: 'deployments/switch-to-recreate-completes',
    rule: 'A Deployment that is switched to Recreate during a rolling update replaces all its pods.',
    reports: [kubernetesIssue(125568)],
    seconds: 2,
    fixtures: ['deployments/web.yaml'],
  },
  (scene) => verifySwitchToRecreate(scene, 2),
);
