import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { onTheStub } from './stub-volumes.ts';
import { verifyPodStarts } from './two-mounts.ts';

export default check(
  {
    id: 'csi/claim-mounted-twice-starts',
    rule: 'A pod starts that mounts one claim at two paths through one volume.',
    reports: [kubernetesIssue(127004)],
    seconds: 6,
    ...onTheStub,
  },
  (scene) => verifyPodStarts(scene, ['data', 'data']),
);
