import { check, expect, Secret } from 'kube-relapse';

export default check(
  { id: 'sample/breaks', rule: 'A Secret is empty.', reports: [], seconds: 1 },
  async ({ verify, create }) => {
    const secret = await create(Secret, 'login');
    await verify('it has no password', () => expect(secret.latest.stringData?.password).toBe(''));
  },
);
