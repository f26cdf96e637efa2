import { check } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { ask, deviceFixtures, getsItsDevices, publish, untilSchedulerKnows, verifyGets } from './devices.ts';
import { partitions } from './features.ts';

export default check(
  {
    id: 'dra/rejected-partition-frees-counters',
    rule: 'A partition that the scheduler tries and passes over does not use up the counters that the next one needs.',
    reports: [kubernetesPull(140431)],
    seconds: 4,
    fixtures: deviceFixtures,
    needs: [partitions],
    knownBugs: [{ bug: 'kubernetes#140431', breaks: getsItsDevices }],
  },
  async (scene) => {
    await publish(scene, 'thirds');
    await untilSchedulerKnows(scene);

    const claimant = await ask(scene, 'two-on-one-side');

    await verifyGets(scene, claimant, ['a', 'c']);
  },
);
