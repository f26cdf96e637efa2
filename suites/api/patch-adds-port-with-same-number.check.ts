import { check, fault, Service } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { bothPortsAreThere, servesUdp, verifyTcpPortIsAdded } from './service-ports.ts';

export default check(
  {
    id: 'api/patch-adds-port-with-same-number',
    rule: 'A patch that adds a TCP port to a Service keeps the UDP port that has the same number.',
    reports: [kubernetesIssue(105610)],
    seconds: 1,
    fixtures: ['api/udp-service.yaml'],
    knownBugs: [
      {
        bug: 'kubernetes#105610',
        breaks: bothPortsAreThere,
        twin: 'api/patch-adds-port-with-other-number',
        lookalike: fault({
          name: 'the UDP port gets another number',
          breaks: bothPortsAreThere,
          shows: /5353\/UDP/,
          after: servesUdp,
          inject: ({ watch }) =>
            watch(Service, 'dns').patch({ spec: { ports: [{ name: 'udp', port: 5353, protocol: 'UDP' }] } }),
        }),
      },
    ],
  },
  (scene) => verifyTcpPortIsAdded(scene, 53),
);
