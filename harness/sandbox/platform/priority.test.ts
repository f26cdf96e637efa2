import { expect, test } from 'vitest';
import { Pod, PriorityClass } from '../../kube/kinds.ts';
import { failure } from '../../kube/testing/fake-api-server.ts';
import { fakeRun } from '../../worker/testing/fake-run.ts';
import { forReuse } from '../kubectl.ts';

const pod = { ...Pod, metadata: { name: 'web' }, spec: { containers: [{ name: 'main', image: 'busybox' }] } };

async function among(...classes: object[]) {
  const run = await fakeRun();
  for (const [index, one] of classes.entries())
    run.server.store.put({ ...PriorityClass, metadata: { name: `theirs-${index}` }, ...one });
  const created: any[] = [];
  run.server.intercept(({ method, body }) => (method === 'POST' ? void created.push(body) : undefined));
  const send = async () => ({
    result: await run.play(async (scene) => {
      await scene.send(pod);
    }),
    sent: created.findLast(({ kind }) => kind === 'Pod'),
    made: created.find(({ kind }) => kind === 'PriorityClass'),
  });
  return { server: run.server, send };
}

test.each([
  ['a negative class', [{ value: -10 }], 0],
  ['a class below the default one', [{ value: 5 }, { value: 100, globalDefault: true }], 100],
])('beside %s, pods keep their rank and never preempt', async (_, classes, value) => {
  const { sent, made } = await (await among(...classes)).send();
  expect(made).toMatchObject({ value, preemptionPolicy: 'Never', metadata: { name: sent.spec.priorityClassName } });
  expect(forReuse(sent)).not.toHaveProperty('spec.priorityClassName');
});

test('where no class ranks lower, pods get none', async () => {
  const { sent, made } = await (await among({ value: 1000 })).send();
  expect([sent.spec.priorityClassName, made]).toEqual([undefined, undefined]);
});

test.each(['GET', 'POST'])('a user who may not %s PriorityClasses starts no pod', async (denied) => {
  const { server, send } = await among({ value: -10 });
  server.intercept(({ method, path }) =>
    method === denied && path.endsWith('/priorityclasses') ? failure(403, 'Forbidden', 'no') : undefined,
  );
  expect(await send()).toMatchObject({
    sent: undefined,
    result: { verdict: 'skipped', reason: expect.stringContaining('could preempt') },
  });
});
