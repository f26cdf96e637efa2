import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { verifyNewObjectIsNotDeleted } from './new-objects.ts';

export default check(
  {
    id: 'apply/created-object-not-born-deleted',
    rule: "An object that a plain create makes does not take its manifest's deletionTimestamp.",
    reports: [kubernetesIssue(133388)],
    seconds: 1,
    fixtures: ['apply/saved-while-deleted.yaml'],
  },
  (scene) => verifyNewObjectIsNotDeleted(scene, { apply: false }),
);
