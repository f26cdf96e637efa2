import { check, kubeletRestart } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { kubernetesPull } from '../reports.ts';
import { runtimeClient } from './runtime.ts';
import { podStarts, verifyStartsPastUnstartedInit } from './unstarted.ts';

export default check(
  {
    id: 'kubelet-restart/unstarted-init-container-retried-beside-sidecar',
    rule: 'An init container that was created and never started is tried again, in a pod with a sidecar.',
    reports: [kubernetesPull(126543)],
    seconds: 25,
    fixtures: ['kubelet-restart/unstarted.yaml'],
    needs: [kubeletRestart, runtimeClient, sidecars],
    spare: 'node',
    knownBugs: [{ bug: 'kubernetes#126543', breaks: podStarts }],
  },
  (scene) => verifyStartsPastUnstartedInit(scene, 'with-sidecar'),
);
