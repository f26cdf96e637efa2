import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { endOfService, verifyApplyOutlivesVersion } from './retired-versions.ts';

export default check(
  {
    id: 'apply/works-after-version-unserved',
    rule: 'A custom resource can still be applied after its CRD has stopped serving a version through which it was once written.',
    reports: [kubernetesIssue(111937)],
    seconds: 5,
    fixtures: ['apply/two-versions.yaml'],
  },
  (scene) => verifyApplyOutlivesVersion(scene, endOfService),
);
