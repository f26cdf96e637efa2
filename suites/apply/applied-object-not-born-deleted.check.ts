import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { isNotDeleted, verifyNewObjectIsNotDeleted } from './new-objects.ts';

export default check(
  {
    id: 'apply/applied-object-not-born-deleted',
    rule: "An object that apply creates does not take its manifest's deletionTimestamp.",
    reports: [kubernetesIssue(133388)],
    seconds: 1,
    fixtures: ['apply/saved-while-deleted.yaml'],
    knownBugs: [{ bug: 'kubernetes#133388', breaks: isNotDeleted, twin: 'apply/created-object-not-born-deleted' }],
  },
  (scene) => verifyNewObjectIsNotDeleted(scene, { apply: true }),
);
