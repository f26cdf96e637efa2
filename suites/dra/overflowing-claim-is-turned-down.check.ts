import { check, extraNodes, mayCrash } from 'kube-relapse';
import { keepsRunning, otherCrash } from '../crashes.ts';
import { kubernetesPull } from '../reports.ts';
import { clearingPods } from '../scheduling/extra-nodes.ts';
import { deviceFixtures } from './devices.ts';
import { deviceApi } from './features.ts';
import { verifyTooManyRefused } from './too-many.ts';

export default check(
  {
    id: 'dra/overflowing-claim-is-turned-down',
    rule: 'The scheduler turns down a claim whose counts add up to more than an integer holds, and lives.',
    reports: [kubernetesPull(141307)],
    seconds: 8,
    fixtures: deviceFixtures,
    needs: [deviceApi, extraNodes, mayCrash],
    leaveUnset: ['nodeSelector'],
    knownBugs: [
      {
        bug: 'kubernetes#141307',
        breaks: keepsRunning('kube-scheduler'),
        twin: 'dra/oversized-claim-is-turned-down',
        lookalike: otherCrash('kube-scheduler'),
      },
    ],
  },
  // Each count fits in 63 bits, and their sum does not.
  clearingPods((scene) => verifyTooManyRefused(scene, 5e18)),
);
