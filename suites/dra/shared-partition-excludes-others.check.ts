import { check, expect } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { allocated, ask, deviceFixtures, devicesGiven, publish } from './devices.ts';
import { consumableCapacity, partitions } from './features.ts';

const judgement = 'the second pod gets no device';

export default check(
  {
    id: 'dra/shared-partition-excludes-others',
    rule: 'A partition that several claims may share keeps pods off the partitions that it overlaps.',
    reports: [kubernetesPull(139040)],
    seconds: 4,
    fixtures: deviceFixtures,
    needs: [partitions, consumableCapacity],
    knownBugs: [{ bug: 'kubernetes#139040', breaks: judgement }],
  },
  async (scene) => {
    await publish(scene, 'modes');
    await scene.given('a pod has one partition', async () => allocated(await ask(scene, 'compute')));

    const second = await ask(scene, 'graphics');

    const devices = await scene.given('the scheduler has tried the second pod', () => devicesGiven(second));
    await scene.verify(judgement, () => expect(devices, "the second claim's devices").toEqual([]), {
      signature: () => devices.join() === 'graphics',
    });
  },
);
