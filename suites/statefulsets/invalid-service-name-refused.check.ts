import { check } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { refused, verifyRefused } from './validation.ts';

export default check(
  {
    id: 'statefulsets/invalid-service-name-refused',
    rule: 'A StatefulSet whose serviceName no pod could have as its subdomain is refused.',
    reports: [kubernetesPull(130233)],
    seconds: 1,
    fixtures: ['statefulsets/db.yaml'],
    knownBugs: [{ bug: 'kubernetes#130233', breaks: refused }],
  },
  (scene) => verifyRefused(scene, { wrong: { serviceName: 'db.example' }, field: 'spec.serviceName' }),
);
