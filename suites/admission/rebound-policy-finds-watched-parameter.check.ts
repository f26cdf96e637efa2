import { check, ServiceAccount } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { verifyRebinding, withAParameterPolicy } from './rebinding.ts';

export default check(
  {
    id: 'admission/rebound-policy-finds-watched-parameter',
    rule: 'A policy that is unbound and bound again finds a new parameter of a kind that the API server watches anyway.',
    reports: [kubernetesIssue(130887)],
    seconds: 5,
    ...withAParameterPolicy,
  },
  (scene) => verifyRebinding(scene, ServiceAccount),
);
