import { check, kubeletRestart, Pod, replay } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { staysReady, verifyStaysReady } from './readiness.ts';

export default check(
  {
    id: 'kubelet-restart/probed-container-stays-ready',
    rule: 'A container that passes its readiness probe stays ready when its kubelet restarts.',
    reports: [kubernetesIssue(100277)],
    seconds: 33,
    fixtures: ['kubelet-restart/probed.yaml'],
    needs: [kubeletRestart],
    spare: 'node',
    knownBugs: [
      {
        bug: 'kubernetes#100277',
        breaks: staysReady,
        twin: 'kubelet-restart/container-without-readiness-probe-stays-ready',
        lookalike: replay(Pod, {
          name: 'the new kubelet restarts the container',
          breaks: staysReady,
          shows: /unready, 1 restarts/,
          edit({ status }) {
            for (const one of status?.containerStatuses ?? []) if (!one.ready) one.restartCount = 1;
          },
        }),
      },
    ],
  },
  (scene) => verifyStaysReady(scene, 'readiness'),
);
