import { check, extraNodes, mayCrash } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { clearingPods } from '../scheduling/extra-nodes.ts';
import { deviceFixtures } from './devices.ts';
import { deviceApi } from './features.ts';
import { verifyTooManyRefused } from './too-many.ts';

export default check(
  {
    id: 'dra/oversized-claim-is-turned-down',
    rule: 'The scheduler turns down a claim for far more devices than a claim may have, and lives.',
    reports: [kubernetesPull(141307)],
    seconds: 5,
    fixtures: deviceFixtures,
    needs: [deviceApi, extraNodes, mayCrash],
    leaveUnset: ['nodeSelector'],
  },
  // The sum of the two counts still fits in 63 bits.
  clearingPods((scene) => verifyTooManyRefused(scene, 4e18)),
);
