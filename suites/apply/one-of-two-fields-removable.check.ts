import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { verifyFieldIsRemoved } from './removed-fields.ts';

export default check(
  {
    id: 'apply/one-of-two-fields-removable',
    rule: 'Apply can remove one of two fields of an object inside a custom resource.',
    reports: [kubernetesIssue(117447)],
    seconds: 2,
    fixtures: ['apply/sync-options.yaml'],
  },
  (scene) => verifyFieldIsRemoved(scene, { prune: true }),
);
