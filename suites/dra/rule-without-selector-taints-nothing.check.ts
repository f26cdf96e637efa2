import { check, extraNodes, fault } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { clearingPods } from '../scheduling/extra-nodes.ts';
import { deviceFixtures, driverName } from './devices.ts';
import { harmlessTaintRules, taintRules } from './features.ts';
import { addRule, isSpared, rulesAreThere, verifySpared } from './taints.ts';

export default check(
  {
    id: 'dra/rule-without-selector-taints-nothing',
    rule: 'A DeviceTaintRule with no selector taints no device.',
    reports: [kubernetesPull(141648)],
    seconds: 5,
    fixtures: deviceFixtures,
    needs: [taintRules, harmlessTaintRules, extraNodes],
    spare: 'control plane',
    leaveUnset: ['nodeSelector'],
    // With the bug, the rule keeps every new pod off every device of the cluster.
    alone: true,
    knownBugs: [
      {
        bug: 'kubernetes#141648',
        breaks: isSpared,
        twin: 'dra/rule-for-other-driver-taints-nothing',
        lookalike: fault({
          name: 'another rule selects the devices',
          breaks: isSpared,
          shows: /devices/,
          after: rulesAreThere,
          async inject(scene) {
            await addRule(scene, 'kube-relapse.io/other', { driver: driverName(scene, 'gpu') });
          },
        }),
      },
    ],
  },
  clearingPods((scene) => verifySpared(scene, undefined)),
);
