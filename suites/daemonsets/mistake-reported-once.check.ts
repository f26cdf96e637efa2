import { check, DaemonSet } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { reportedOnce, verifyMistakeReportedOnce } from '../workload-updates.ts';

export default check(
  {
    id: 'daemonsets/mistake-reported-once',
    rule: 'One mistake in an update of a DaemonSet is reported once.',
    reports: [kubernetesPull(132548)],
    seconds: 1,
    fixtures: ['daemonsets/agent.yaml'],
    knownBugs: [{ bug: 'kubernetes#132548', breaks: reportedOnce }],
  },
  async (scene) => verifyMistakeReportedOnce(scene, await scene.create(DaemonSet, 'agent')),
);
