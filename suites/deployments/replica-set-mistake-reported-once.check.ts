import { check, ReplicaSet } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { reportedOnce, verifyMistakeReportedOnce } from '../workload-updates.ts';

export default check(
  {
    id: 'deployments/replica-set-mistake-reported-once',
    rule: 'One mistake in an update of a ReplicaSet is reported once.',
    reports: [kubernetesPull(131873)],
    seconds: 1,
    fixtures: ['deployments/replica-set.yaml'],
    knownBugs: [{ bug: 'kubernetes#131873', breaks: reportedOnce }],
  },
  async (scene) => verifyMistakeReportedOnce(scene, await scene.create(ReplicaSet, 'web', { spec: { replicas: 0 } })),
);
