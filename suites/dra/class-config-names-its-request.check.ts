import { check, expect } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { allocated, ask, deviceFixtures, driverName, publish } from './devices.ts';
import { deviceApi } from './features.ts';

const judgement = 'each config names its own request';

export default check(
  {
    id: 'dra/class-config-names-its-request',
    rule: "In a claim's allocation, the config of each DeviceClass names the request that it belongs to.",
    reports: [kubernetesPull(134793)],
    seconds: 3,
    fixtures: deviceFixtures,
    needs: [deviceApi],
    knownBugs: [{ bug: 'kubernetes#134793', breaks: judgement }],
  },
  async (scene) => {
    const withConfig = (as: string): Promise<unknown> => {
      const config = [{ opaque: { driver: driverName(scene, as), parameters: { meantFor: as } } }];
      return publish(scene, 'pair', { as, deviceClass: { config } });
    };
    await Promise.all(['gpu', 'nic'].map(withConfig));

    const claimant = await ask(scene, 'one-of-each');

    const { status } = await scene.given('the claim is allocated', () => allocated(claimant));
    const configs = status?.allocation?.devices?.config ?? [];
    const scopes = Object.fromEntries(
      configs.map(({ opaque, requests }) => [`${opaque?.driver.split('.')[0]}`, requests]),
    );
    await scene.verify(
      judgement,
      () => expect(scopes, "the requests of each class's config").toEqual({ gpu: ['gpu'], nic: ['nic'] }),
      {
        signature: () => configs.length === 2 && configs.every(({ requests }) => !requests),
      },
    );
  },
);
