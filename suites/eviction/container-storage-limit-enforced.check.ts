import { check } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { podLogs } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { meteredNode, verifyEvictedFor } from './storage-limits.ts';

export default check(
  {
    id: 'eviction/container-storage-limit-enforced',
    rule: 'A pod is evicted when its main container passes its own ephemeral-storage limit.',
    reports: [kubernetesIssue(138371)],
    seconds: 45,
    fixtures: ['eviction/writers.yaml'],
    needs: [sidecars, meteredNode, podLogs],
  },
  (scene) => verifyEvictedFor(scene, 'main'),
);
