import { check, fault } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { patchLastApplied } from './meddling.ts';
import { applyWorks, oldVersionIsRetired, removal, verifyApplyOutlivesVersion } from './retired-versions.ts';

export default check(
  {
    id: 'apply/works-after-version-removed',
    rule: 'A custom resource can still be applied after its CRD has dropped a version through which it was once written.',
    reports: [kubernetesIssue(111937)],
    seconds: 5,
    fixtures: ['apply/two-versions.yaml'],
    knownBugs: [
      {
        bug: 'kubernetes#111937',
        breaks: applyWorks,
        twin: 'apply/works-after-version-unserved',
        lookalike: fault({
          name: 'the object forgets its managers and is locked',
          breaks: applyWorks,
          shows: /it is locked/,
          after: oldVersionIsRetired,
          inject: (scene) => patchLastApplied(scene, { metadata: { managedFields: [{}] }, spec: { locked: true } }),
        }),
      },
    ],
  },
  (scene) => verifyApplyOutlivesVersion(scene, removal),
);
