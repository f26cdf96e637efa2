import { check, kubeletRestart } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { runtimeClient } from './runtime.ts';
import { podStarts, verifyStartsPastUnstartedInit } from './unstarted.ts';

export default check(
  {
    id: 'kubelet-restart/unstarted-init-container-retried',
    rule: 'An init container that was created and never started is tried again, in a pod with no sidecar.',
    reports: [kubernetesPull(127162)],
    seconds: 25,
    fixtures: ['kubelet-restart/unstarted.yaml'],
    needs: [kubeletRestart, runtimeClient],
    spare: 'node',
    knownBugs: [{ bug: 'kubernetes#127162', breaks: podStarts }],
  },
  (scene) => verifyStartsPastUnstartedInit(scene, 'plain'),
);
