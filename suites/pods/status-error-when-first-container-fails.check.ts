import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { endedPod, verifyStatusIsError } from './mixed-results.ts';

export default check(
  {
    id: 'pods/status-error-when-first-container-fails',
    rule: 'STATUS is Error when the container that sorts first has failed and the others have succeeded.',
    reports: [kubernetesIssue(107713)],
    seconds: 8,
    fixtures: ['pods/mixed-results.yaml'],
  },
  async (scene) => verifyStatusIsError(scene, await endedPod(scene, 'collector')),
);
