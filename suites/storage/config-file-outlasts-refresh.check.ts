import { check } from 'kube-relapse';
import { podExec } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { verifyFileOutlastsRefresh } from './config-refresh.ts';

export default check(
  {
    id: 'storage/config-file-outlasts-refresh',
    rule: "A running pod keeps its ConfigMap's files when the kubelet adds another to the volume.",
    reports: [kubernetesIssue(113242)],
    seconds: 11,
    fixtures: ['storage/config-files.yaml'],
    needs: [podExec],
  },
  (scene) => verifyFileOutlastsRefresh(scene, 'beside'),
);
