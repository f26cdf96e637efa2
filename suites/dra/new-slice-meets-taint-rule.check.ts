import { check, eventually, extraNodes, mayCrash, ResourceClaim } from 'kube-relapse';
import { keepsRunning, verifyNoCrash } from '../crashes.ts';
import { kubernetesPull } from '../reports.ts';
import { addNode, clearingPods, onExtraNodes } from '../scheduling/extra-nodes.ts';
import { ask, deviceFixtures, driverName, publish } from './devices.ts';
import { taintRules } from './features.ts';
import { addRule } from './taints.ts';

const hasUntaintedDevice = { status: { allocation: { devices: { results: [{ device: 'b' }] } } } };

export default check(
  {
    id: 'dra/new-slice-meets-taint-rule',
    rule: 'The scheduler lives through a new ResourceSlice while a DeviceTaintRule exists.',
    reports: [kubernetesPull(139651)],
    seconds: 8,
    fixtures: deviceFixtures,
    needs: [taintRules, extraNodes, mayCrash],
    leaveUnset: ['nodeSelector'],
    knownBugs: [{ bug: 'kubernetes#139651', breaks: keepsRunning('kube-scheduler') }],
  },
  clearingPods((scene) =>
    verifyNoCrash(scene, 'kube-scheduler', {
      async provoke() {
        await addRule(scene, 'kube-relapse.io/broken', { driver: driverName(scene, 'gpu'), device: 'a' });
        // The node comes in between, so that the scheduler hears of the rule well before the slice.
        const node = await addNode(scene);
        await publish(scene, 'pair', { nodes: [node.name] });
        await ask(scene, 'one', onExtraNodes(scene));
      },
      dealtWith: () => eventually(scene.watch(ResourceClaim, 'one'), hasUntaintedDevice),
      panic: /interface conversion.*DeviceTaintRule[^]*syncSlice/,
    }),
  ),
);
