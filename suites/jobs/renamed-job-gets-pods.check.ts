import { check, stubWebhook } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { nightlyFixture, verifySuccessorDuringCreation } from './successors.ts';

export default check(
  {
    id: 'jobs/renamed-job-gets-pods',
    rule: 'A Job gets its pod although one with another name was deleted while its own pod was being created.',
    reports: [kubernetesPull(142247)],
    seconds: 11,
    fixtures: [nightlyFixture],
    needs: [stubWebhook],
  },
  (scene) => verifySuccessorDuringCreation(scene, 'weekly'),
);
