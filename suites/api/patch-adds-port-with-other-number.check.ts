import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { verifyTcpPortIsAdded } from './service-ports.ts';

export default check(
  {
    id: 'api/patch-adds-port-with-other-number',
    rule: 'A patch that adds a TCP port to a Service keeps a UDP port that has another number.',
    reports: [kubernetesIssue(105610)],
    seconds: 1,
    fixtures: ['api/udp-service.yaml'],
  },
  (scene) => verifyTcpPortIsAdded(scene, 80),
);
