import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { ask, deviceFixtures, getsItsDevices, publish, untilSchedulerKnows, verifyGets } from './devices.ts';
import { partitions } from './features.ts';

export default check(
  {
    id: 'dra/drivers-keep-their-own-counters',
    rule: 'Two drivers whose pools have the same name do not share counters.',
    reports: [kubernetesIssue(140434)],
    seconds: 4,
    fixtures: [...deviceFixtures, 'dra/whole-card.yaml'],
    needs: [partitions],
    knownBugs: [{ bug: 'kubernetes#140434', breaks: getsItsDevices }],
  },
  async (scene) => {
    // Both pools are named after the namespace, as real ones are after their node.
    await publish(scene, 'whole');
    await publish(scene, 'whole', { as: 'nic' });
    await untilSchedulerKnows(scene);

    const claimant = await ask(scene, 'one-of-each');

    await verifyGets(scene, claimant, ['whole', 'whole']);
  },
);
