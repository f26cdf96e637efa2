import { check, extraNodes } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { addNode, clearingPods, onExtraNodes } from '../scheduling/extra-nodes.ts';
import { allocated, ask, claiming, deviceFixtures, getsItsDevices, publish, verifyGets } from './devices.ts';
import { deviceApi } from './features.ts';

const newest = { 'kube-relapse.io/newest': 'true' };

export default check(
  {
    id: 'dra/shared-claim-beside-local-claim',
    rule: 'A pod is scheduled with a claim that another pod has already, and a new one that several nodes can meet.',
    reports: [kubernetesPull(139017)],
    seconds: 6,
    fixtures: deviceFixtures,
    needs: [deviceApi, extraNodes],
    spare: 'control plane',
    leaveUnset: ['nodeSelector'],
    knownBugs: [{ bug: 'kubernetes#139017', breaks: getsItsDevices }],
  },
  clearingPods(async (scene) => {
    // The scheduler scores nodes only where it has a choice.
    const older = await scene.given('there is a node', () => addNode(scene));
    const newer = await scene.given('and another', () => addNode(scene, { labels: newest }));
    await publish(scene, 'single', { nodes: [older.name, newer.name] });
    await publish(scene, 'pair', { as: 'fabric' });
    // With the newest device on the newest node, it shows that the scheduler knows of all the others.
    await scene.given('a pod has the shared claim', async () =>
      allocated(await ask(scene, 'shared', onExtraNodes(scene, newest))),
    );

    const second = await ask(scene, 'one', { ...onExtraNodes(scene), ...claiming('shared', 'one') });

    await verifyGets(scene, second, ['local'], /number of allocations 1 is smaller than number of claims/);
  }),
);
