import { attempt, check, expect, mayCrash, Service, ServiceCIDR, Unmet } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { addressesFixture } from './address-repair.ts';

const judgement = 'it is refused as invalid';

/** Where the bug is, the server tries every address that it has, and meanwhile gives no other Service one. */
const mostHostBits = 10;

function isLarge(cidr: string): boolean {
  return (cidr.includes(':') ? 128 : 32) - Number(cidr.split('/')[1]) > mostHostBits;
}

export default check(
  {
    id: 'network/nameless-service-refused',
    rule: 'A Service with no name is refused as invalid, and does not send the API server looking for an address.',
    reports: [kubernetesPull(135499)],
    seconds: 2,
    fixtures: [addressesFixture],
    needs: [mayCrash],
    knownBugs: [{ bug: 'kubernetes#135499', breaks: judgement }],
  },
  async ({ given, verify, manifest, cluster: { client }, namespace }) => {
    const ranges = (await client.serves(ServiceCIDR)) ? await client.list({ kind: ServiceCIDR }) : [];
    const large = ranges.flatMap(({ spec }) => spec?.cidrs ?? []).find(isLarge);
    if (large)
      throw new Unmet(
        `the bug would keep the API server busy for minutes with the addresses of ${large}`,
        `Use a range for Services of at most ${2 ** mostHostBits} addresses.`,
      );
    const nameless = { ...manifest(Service, 'db'), metadata: { namespace } };

    const answer = await attempt(() => client.create(nameless), { statuses: [500] });

    await given('the server answers', () => expect(answer.outcome).not.toBe('dropped'));
    await verify(judgement, () => expect(answer).toMatchObject({ outcome: 'refused', status: 422 }), {
      signature: () => answer.status === 500 && /failed to allocate a serviceIP/.test(answer.message ?? ''),
    });
  },
);
