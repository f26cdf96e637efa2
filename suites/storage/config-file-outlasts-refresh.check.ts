import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { verifyFileOutlastsRefresh } from './config-refresh.ts';

export default check(
  {
    id: 'storage/config-file-outlasts-refresh',
    rule: "A running pod keeps its ConfigMap's files when the kubelet adds another to the volume.",
    reports: [kubernetesIssue(113242)],
    seconds: 6,
    fixtures: ['storage/config-files.yaml'],
  },
  (scene) => verifyFileOutlastsRefresh(scene, 'beside'),
);
