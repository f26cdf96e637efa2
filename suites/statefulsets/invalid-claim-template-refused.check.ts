import { check, PersistentVolumeClaim } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { refused, verifyRefused } from './validation.ts';

export default check(
  {
    id: 'statefulsets/invalid-claim-template-refused',
    rule: 'A StatefulSet whose claim template could never make a claim is refused.',
    reports: [kubernetesIssue(132211)],
    seconds: 1,
    fixtures: ['statefulsets/db.yaml', 'statefulsets/claim.yaml'],
    knownBugs: [{ bug: 'kubernetes#132211', breaks: refused }],
  },
  async (scene) => {
    const claim = scene.manifest(PersistentVolumeClaim, 'data');
    const withoutModes = scene.manifest(PersistentVolumeClaim, 'data', { spec: { accessModes: null } });
    await verifyRefused(scene, {
      right: { volumeClaimTemplates: [claim] },
      wrong: { volumeClaimTemplates: [withoutModes] },
      field: 'accessModes',
    });
  },
);
