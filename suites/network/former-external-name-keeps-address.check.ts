import { check, expect, Service, stubWebhook } from 'kube-relapse';
import { untilLetThrough } from '../held-calls.ts';
import { kubernetesIssue } from '../reports.ts';
import {
  addressesFixture,
  addressWarnings,
  holdServiceWrites,
  noWarning,
  verifyNoAddressWarning,
} from './address-repair.ts';

/** From 1.34 a server with the bug spares a new address for five seconds. A fixed one spares it for sixty. */
const heldSeconds = 8;

export default check(
  {
    id: 'network/former-external-name-keeps-address',
    rule: 'The address that a Service gets on ceasing to be an ExternalName is not cleaned up as a wrong one.',
    reports: [kubernetesIssue(131548)],
    seconds: 13,
    fixtures: [addressesFixture],
    needs: [addressWarnings, stubWebhook],
    knownBugs: [{ bug: 'kubernetes#131548', breaks: noWarning }],
  },
  async (scene) => {
    const { given, create } = scene;
    const service = await create(Service, 'db', { spec: { type: 'ExternalName', externalName: 'db.example.com' } });
    const calls = await holdServiceWrites(scene, 'UPDATE', heldSeconds);

    const { spec } = await service.patch({ spec: { type: 'ClusterIP', externalName: null } });

    await given('the change was held', () => untilLetThrough(calls, 'UPDATE db'));
    await given('it has an address', () => expect(spec?.clusterIP, 'its cluster IP').toMatch(/\d/));
    await verifyNoAddressWarning(scene);
  },
);
