import { check } from 'kube-relapse';
import { podExec, podLogs } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { verifyGoesWithPreStop } from './hooks.ts';

export default check(
  {
    id: 'kubelet/pre-stop-command-ends-with-container',
    rule: 'A deleted pod does not wait out the command of its preStop hook once its container has exited.',
    reports: [kubernetesIssue(134338)],
    seconds: 19,
    fixtures: ['kubelet/pre-stop.yaml'],
    needs: [podExec, podLogs],
  },
  (scene) => verifyGoesWithPreStop(scene, 'sleep-command'),
);
