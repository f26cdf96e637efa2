import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { refused, verifyRefused } from './validation.ts';

export default check(
  {
    id: 'statefulsets/invalid-pod-template-refused',
    rule: 'A StatefulSet whose template could never make a pod is refused.',
    reports: [kubernetesIssue(81147)],
    seconds: 1,
    fixtures: ['statefulsets/db.yaml'],
    knownBugs: [{ bug: 'kubernetes#81147', breaks: refused }],
  },
  (scene) =>
    verifyRefused(scene, {
      wrong: { template: { spec: { containers: [{ name: 'Not_A_Label', image: 'busybox' }] } } },
      field: 'containers[0].name',
    }),
);
