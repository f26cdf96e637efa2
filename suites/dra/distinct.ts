import { expect, type Scene } from 'kube-relapse';
import { ask, deviceFixtures, devicesGiven, publish, untilSchedulerKnows } from './devices.ts';

export const distinctFixtures = [...deviceFixtures, 'dra/distinct.yaml'];

export const allDiffer = 'each device is on another card';

export async function verifyDistinct(scene: Scene, claim: string): Promise<void> {
  await publish(scene, 'ports');
  await untilSchedulerKnows(scene);

  const claimant = await ask(scene, claim);

  const devices = await scene.given('the scheduler has tried the pod', () => devicesGiven(claimant));
  const cards = devices.map((name) => name.split('-')[0]);
  await scene.verify(allDiffer, () => expect(cards, "the devices' cards").toEqual(['a', 'b', 'c']), {
    signature: () => cards.join() === 'a,a,b',
  });
}
