import { expect, test } from 'vitest';
import { eventually } from '../judge/eventually.ts';
import { expect as judge } from '../judge/expect.ts';
import { Secret } from '../kube/kinds.ts';
import { fakeRun } from './testing/fake-run.ts';

test("progress lines hold no Secret's value", async () => {
  const { play, announcements } = await fakeRun();
  const stringData = { password: 'canary-in-a-progress-line' };
  await play(async ({ place, verify }) => {
    const secret = await place.create<any>({ ...Secret, metadata: { name: 'login' }, stringData });
    await verify('it', () => eventually(secret, { stringData }));
  });
  expect(announcements.join('\n')).not.toContain(stringData.password);
});

test("a failed assertion holds no part of a long Secret's value", async () => {
  const { play } = await fakeRun();
  const password = `canary-cut-short-${'0123456789'.repeat(30)}`;
  const result = await play(async ({ place, verify }) => {
    await place.create<any>({ ...Secret, metadata: { name: 'login' }, stringData: { password } });
    await verify('it', () => judge(password).toBe('another'));
  });
  expect(JSON.stringify(result)).not.toContain('canary-cut-short');
});
