import { check, extraNodes } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { clearingPods } from '../scheduling/extra-nodes.ts';
import { deviceFixtures, driverName } from './devices.ts';
import { harmlessTaintRules, taintRules } from './features.ts';
import { verifySpared } from './taints.ts';

export default check(
  {
    id: 'dra/rule-for-other-driver-taints-nothing',
    rule: "A DeviceTaintRule for one driver taints none of another's devices.",
    reports: [kubernetesPull(141648)],
    seconds: 5,
    fixtures: deviceFixtures,
    needs: [taintRules, harmlessTaintRules, extraNodes],
    spare: 'control plane',
    leaveUnset: ['nodeSelector'],
  },
  clearingPods((scene) => verifySpared(scene, { driver: driverName(scene, 'other') })),
);
