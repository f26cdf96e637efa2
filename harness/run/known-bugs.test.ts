import { expect, test } from 'vitest';
import { expect as judge } from '../judge/expect.ts';
import { Pod } from '../kube/kinds.ts';
import { fakeRun } from './testing/fake-run.ts';

test("a kubelet's bug is not excused by a node that the pod did not run on", async () => {
  const { play } = await fakeRun({
    identity: {
      nodes: [
        { name: 'old', kubeletVersion: 'v1.32.2' },
        { name: 'new', kubeletVersion: 'v1.34.0' },
      ],
    },
  });
  const result = await play(
    async ({ create, verify }) => {
      await create(Pod, 'web', { spec: { nodeName: 'outside-the-sample' } });
      await verify('it', () => judge(1).toBe(2), { signature: () => true });
    },
    { knownBugs: [{ breaks: 'it', component: 'kubelet', measured: '1.32.2' }] },
  );
  expect(result.verdict).toBe('fail');
});

test('a signature that throws does not lose the violation', async () => {
  const { play } = await fakeRun();
  const result = await play(
    ({ verify, watch }) => verify('it', () => judge(1).toBe(2), { signature: () => !!watch(Pod, 'absent').latest }),
    { knownBugs: [{ breaks: 'it', component: 'kube-apiserver', measured: '1.34.0' }] },
  );
  expect(result.verdict).toBe('fail');
});
