import { attempt, check, eventually, expect, replay, ResourceQuota, Secret, served, type Attempt } from 'kube-relapse';

export default check(
  {
    id: 'widgets/quota-refuses',
    rule: 'A quota of no Secrets refuses one.',
    reports: [],
    seconds: 2,
    fixtures: ['widgets/objects.yaml'],
    needs: [served(ResourceQuota)],
    faults: [
      replay(ResourceQuota, {
        name: 'the limit is lost',
        breaks: 'the limit is shown',
        shows: /undefined/,
        edit: ({ status }) => delete status?.hard,
      }),
    ],
  },
  async ({ given, verify, create, send, read }) => {
    const quota = await create(ResourceQuota, 'no-secrets');
    const creation = read<Attempt>('a Secret', () =>
      attempt(() => send({ ...Secret, metadata: { name: 'one' } }, { dryRun: true })),
    );
    await given('the quota is counting', () => eventually(quota, { status: { used: { secrets: '0' } } }));

    await verify('the limit is shown', () => expect(quota.latest.status?.hard?.secrets).toBe('0'));
    await verify('a Secret is refused', async () =>
      expect(await creation.now()).toMatchObject({ outcome: 'refused', status: 403 }),
    );
  },
);
