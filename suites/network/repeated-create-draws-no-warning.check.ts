import { attempt, check, expect, Service, stays, stubWebhook } from 'kube-relapse';
import { untilLetThrough } from '../held-calls.ts';
import { kubernetesPull } from '../reports.ts';
import {
  addressesFixture,
  addressWarnings,
  holdServiceWrites,
  noWarning,
  verifyNoAddressWarning,
} from './address-repair.ts';

/** A fixed server warns too, if the request is still under way after five seconds. */
const longestMs = 4500;

export default check(
  {
    id: 'network/repeated-create-draws-no-warning',
    rule: 'A refused request to create a Service that exists draws no warning about a wrong IPAddress.',
    reports: [kubernetesPull(133954)],
    seconds: 8,
    fixtures: [addressesFixture],
    needs: [addressWarnings, stubWebhook],
    knownBugs: [{ bug: 'kubernetes#133954', breaks: noWarning }],
  },
  async (scene) => {
    const { given, create, send, manifest } = scene;
    const service = await create(Service, 'db');
    // The server tells the second address from the first by timestamps, which count whole seconds.
    await given('a Service is over a second old', () => stays(service, { metadata: { name: 'db' } }, { during: 1100 }));
    const calls = await holdServiceWrites(scene, 'CREATE', 2);

    const started = Date.now();
    const answer = await attempt(() => send(manifest(Service, 'db')));

    await given('a second one with its name is soon refused', () => {
      expect(answer).toMatchObject({ outcome: 'refused', status: 409 });
      expect(Date.now() - started, 'the milliseconds that it took').toBeLessThan(longestMs);
    });
    await given('that request was held', () => untilLetThrough(calls, 'CREATE db'));
    await verifyNoAddressWarning(scene);
  },
);
