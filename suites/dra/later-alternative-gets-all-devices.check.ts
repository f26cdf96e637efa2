import { check, extraNodes } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { addNode, clearingPods, onExtraNodes } from '../scheduling/extra-nodes.ts';
import { ask, deviceFixtures, getsItsDevices, publish, untilSchedulerKnows, verifyGets } from './devices.ts';
import { alternatives } from './features.ts';

export default check(
  {
    id: 'dra/later-alternative-gets-all-devices',
    rule: 'A claim whose first choice cannot be met gets its second, which is all the devices that there are.',
    reports: [kubernetesPull(137347)],
    seconds: 5,
    fixtures: deviceFixtures,
    // A request for all devices fails while any pool is half published, as those of other checks may be.
    needs: [alternatives, extraNodes],
    spare: 'control plane',
    leaveUnset: ['nodeSelector'],
    knownBugs: [{ bug: 'kubernetes#137347', breaks: getsItsDevices }],
  },
  clearingPods(async (scene) => {
    const node = await scene.given('there is a node', () => addNode(scene));
    await publish(scene, 'pair', { nodes: [node.name] });
    await untilSchedulerKnows(scene, onExtraNodes(scene));

    const claimant = await ask(scene, 'three-or-all', onExtraNodes(scene));

    await verifyGets(scene, claimant, ['a', 'b']);
  }),
);
