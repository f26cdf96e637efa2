import { check } from 'kube-relapse';
import { sleepHooks } from '../features.ts';
import { podExec, podLogs } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { heldInPreStop, podGoes, verifyGoesWithPreStop } from './hooks.ts';

export default check(
  {
    id: 'kubelet/pre-stop-sleep-ends-with-container',
    rule: 'A deleted pod does not wait out the sleep action of its preStop hook once its container has exited.',
    reports: [kubernetesIssue(134338)],
    seconds: 55,
    fixtures: ['kubelet/pre-stop.yaml'],
    needs: [sleepHooks, podExec, podLogs],
    knownBugs: [
      {
        bug: 'kubernetes#134338',
        breaks: podGoes,
        twin: 'kubelet/pre-stop-command-ends-with-container',
        lookalike: heldInPreStop,
      },
    ],
  },
  (scene) => verifyGoesWithPreStop(scene, 'sleep-action'),
);
