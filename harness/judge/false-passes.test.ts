import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Pod } from '../kube/kinds.ts';
import { empty, phase } from '../observe/states.ts';
import { fakeRun, handled, waitingFor } from '../worker/testing/fake-run.ts';
import { eventually } from './eventually.ts';
import { expect as judge } from './expect.ts';
import { never } from './holds.ts';

test('an expect with no matcher asserts nothing, even when it is returned', async () => {
  const { play } = await fakeRun();
  expect((await play(({ verify }) => verify('it', () => judge(false)))).verdict).toBe('inconclusive');
});

test('a wait that was not awaited and has already failed is no pass', async () => {
  const { play } = await fakeRun();
  const result = await play(async ({ create, verify }) => {
    const pod = await create(Pod, 'web', phase('Failed'));
    // The catch only keeps the rejection from ending this test's process.
    await verify('it', () => void never(pod, phase('Failed')).catch(() => undefined));
  });
  expect(result).toMatchObject({ verdict: 'inconclusive', reason: expect.stringMatching(/not (heeded|awaited)/) });
});

test('a collection is not empty just because its watch has stalled', async () => {
  const { play, server } = await fakeRun();
  const result = await play(async ({ all, verify, namespace }) => {
    await expect.poll(() => server.openWatches).toBe(3);
    server.stallWatches();
    server.store.put({ ...Pod, metadata: { name: 'left-behind', namespace } });
    await verify('no pod is left', () =>
      eventually<Pod[]>(all(Pod), empty, { within: 200, controlAfterwards: handled }),
    );
  });
  expect(result).toMatchObject({ verdict: 'fail', reason: expect.stringContaining('was not none') });
});

test('never does not pass on a pod that cannot get its image', async () => {
  const { play, change } = await fakeRun();
  const result = await play(async ({ create, verify }) => {
    const pod = await create(Pod, 'web');
    change(pod, waitingFor('ImagePullBackOff'));
    await verify('it never fails', () => never(pod, phase('Failed'), { during: 100, control: handled }));
  });
  expect(result.verdict).toBe('inconclusive');
});

test('a matcher that is not called, or not awaited, asserts nothing', async () => {
  const { play } = await fakeRun();
  const result = await play(async ({ verify }) => {
    await verify('not called', () => typeof judge(1).not.toBe);
    await verify('not awaited', () => void judge(sleep(50, 1)).resolves.toBe(1));
    await verify('awaited', () => judge(Promise.resolve(1)).resolves.not.toBe(2));
  });
  expect(result.judgements.map(({ verdict }) => verdict)).toEqual(['inconclusive', 'inconclusive', 'pass']);
});
