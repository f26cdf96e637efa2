import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { allocated, ask, claimFrom, deviceFixtures, getsItsDevices, publish, verifyGets } from './devices.ts';
import { consumableCapacity, partitions } from './features.ts';

export default check(
  {
    id: 'dra/shared-partition-is-counted-once',
    rule: 'A second claim can share a partition, although the first has taken all its counters.',
    reports: [kubernetesIssue(140433)],
    seconds: 4,
    fixtures: deviceFixtures,
    needs: [partitions, consumableCapacity],
    knownBugs: [{ bug: 'kubernetes#140433', breaks: getsItsDevices }],
  },
  async (scene) => {
    await publish(scene, 'shareable');
    await scene.given('a pod has the partition', async () => allocated(await ask(scene, 'one')));

    const second = await ask(scene, claimFrom(scene, 'one', { metadata: { name: 'second' } }));

    await verifyGets(scene, second, ['whole']);
  },
);
