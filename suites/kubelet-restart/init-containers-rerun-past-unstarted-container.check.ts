import { check, kubeletRestart, Pod, replay } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { statusOf } from '../kubelet/container-states.ts';
import { kubernetesPull } from '../reports.ts';
import { runtimeClient } from './runtime.ts';
import { initRunsAgain, verifyInitRunsAfterReboot } from './unstarted.ts';

export default check(
  {
    id: 'kubelet-restart/init-containers-rerun-past-unstarted-container',
    rule: 'After a reboot every init container runs again, even if a main container had been created and not yet started.',
    reports: [kubernetesPull(138514)],
    seconds: 25,
    fixtures: ['kubelet-restart/unstarted.yaml'],
    needs: [kubeletRestart, runtimeClient, sidecars],
    spare: 'node',
    knownBugs: [
      {
        bug: 'kubernetes#138514',
        breaks: initRunsAgain,
        twin: 'kubelet-restart/init-containers-rerun',
        lookalike: replay(Pod, {
          name: 'no init container runs again, not even the first',
          breaks: initRunsAgain,
          shows: /its runs/,
          edit: (pod) => delete statusOf(pod, 'sidecar')?.containerID,
        }),
      },
    ],
  },
  (scene) => verifyInitRunsAfterReboot(scene, 'created'),
);
