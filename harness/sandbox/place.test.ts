import { describe, expect, test } from 'vitest';
import { ConfigMap, Lease, Namespace } from '../kube/kinds.ts';
import { runLabel } from '../kube/labels.ts';
import { configMap } from '../kube/testing/fake-cluster.ts';
import { contentsOf } from '../kube/testing/fake-control-plane.ts';
import { fakeRun, runId } from '../worker/testing/fake-run.ts';
import type { Place } from './place.ts';
import type { Watched } from './watched.ts';

type Visit = (theirs: Watched<ConfigMap>, place: Place) => Promise<unknown>;

/** A run beside somebody else's ConfigMap. */
async function besideAStranger(allowDisruptive: boolean) {
  const run = await fakeRun({ allowDisruptive });
  const original = run.server.store.put(configMap('theirs', { colour: 'red' }));
  const visit = (work: Visit) =>
    run.play(async (scene) => {
      const place = await scene.place.visit('test', [ConfigMap]);
      await work(place.watch(ConfigMap, 'theirs'), place);
    });
  return { ...run, original, visit };
}

describe("somebody else's object", () => {
  test.each<[string, Visit, string]>([
    ['patched', (theirs) => theirs.patch({ data: null }), "not this run's to change"],
    ['deleted', (theirs) => theirs.delete(), "not this run's to change"],
    ['posted to', (theirs) => theirs.post('eviction', {}), "not this run's to change"],
    ['applied over', (_, place) => place.send(configMap('theirs'), { apply: true }), "not this run's to change"],
    ['cleaned up after a clash of names', (_, place) => place.send(configMap('theirs')), 'already exists'],
  ])('is not %s, even with leave to disrupt', async (_, work, reason) => {
    const { server, original, visit } = await besideAStranger(true);
    expect(await visit(work)).toMatchObject({ verdict: 'inconclusive', reason: expect.stringContaining(reason) });
    expect(server.store.get(original)).toEqual(original);
  });

  test('is not borrowed without that leave', async () => {
    const { server, visit } = await besideAStranger(false);
    const result = await visit((theirs, place) => place.borrow(theirs, ['data', 'colour']));
    expect(result).toMatchObject({ verdict: 'skipped', remedy: 'Pass --allow-disruptive.' });
    expect(contentsOf(server)).toEqual(['ConfigMap/theirs']);
  });

  test('is not borrowed while another run holds it', async () => {
    const { server, visit } = await besideAStranger(true);
    const metadata = { namespace: 'test', name: 'kube-relapse-configmap-theirs', labels: { [runLabel]: 'other' } };
    const claim = server.store.put({ ...Lease, metadata });
    const result = await visit((theirs, place) => place.borrow(theirs, ['data', 'colour']));
    expect(result).toMatchObject({ verdict: 'inconclusive', reason: expect.stringContaining('held by run other') });
    expect(server.store.get(claim)).toEqual(claim);
  });

  test('has its field written down before the change, and restored before the claim is released', async () => {
    const { server, visit } = await besideAStranger(true);
    server.intercept(({ body }) => (Array.isArray(body) ? { body: {} } : undefined));
    await visit(async (theirs, place) => {
      await place.borrow(theirs, ['data', 'colour']);
      await theirs.patch({ data: { colour: 'blue' } });
    });
    const writes = server.requests
      .filter(
        ({ method, path, body }) =>
          (method !== 'GET' && path.includes('/test/')) || body?.data?.debt?.includes('restore'),
      )
      .map(({ method, body }) => (method === 'PATCH' ? body : `${method} ${body.kind}`));
    expect(writes).toEqual([
      'POST Lease',
      'POST ConfigMap',
      { data: { colour: 'blue' } },
      [{ op: 'add', path: '/data/colour', value: 'red' }],
      'DELETE DeleteOptions',
    ]);
    expect(server.store.all('Lease')).toEqual([]);
  });
});

test("what a check creates carries the run's label, and is removed wherever it is", async () => {
  const { server, visit } = await besideAStranger(false);
  await visit(async (_, place) => {
    await place.create(configMap('ours'));
    await place.create({ ...Namespace, metadata: { name: 'cluster-wide' } });
  });
  const created = server.store.history.slice(1).flatMap(({ after }) => after ?? []);
  expect(created.map(({ metadata }) => metadata.name)).toEqual(expect.arrayContaining(['ours', 'cluster-wide']));
  expect(created.filter(({ metadata }) => metadata.labels?.[runLabel] !== runId)).toEqual([]);
  expect(contentsOf(server).filter((name) => !name.includes('/ledger-'))).toEqual(['ConfigMap/theirs']);
});

test.each(['apply', 'delete'])('borrowing one field does not let %s cost somebody their object', async (action) => {
  const { play, server } = await fakeRun({ allowDisruptive: true });
  const original = server.store.put(configMap('theirs', { colour: 'red' }));
  server.intercept(({ body }) => (Array.isArray(body) ? { body: {} } : undefined));
  await play(async (scene) => {
    const place = await scene.place.visit('test', [ConfigMap]);
    const theirs = place.watch(ConfigMap, 'theirs');
    await place.borrow(theirs, ['data', 'colour']);
    await (action === 'apply' ? place.send(configMap('theirs', { colour: 'blue' }), { apply: true }) : theirs.delete());
  });
  expect(server.store.get(original)).toBeDefined();
});

test.each([
  ['in its own namespace', ConfigMap, false, false],
  ['by an apply', ConfigMap, true, false],
  ["in somebody else's namespace", ConfigMap, false, true],
  ['cluster-wide', Namespace, false, false],
])('an object with a generateName is created %s, and cleaned up', async (_, kind, apply, visiting) => {
  const { server, play } = await fakeRun();
  let name = '';
  await play(async (scene) => {
    const place = visiting ? await scene.place.visit('test', [ConfigMap]) : scene.place;
    const created = await place.create({ ...kind, metadata: { generateName: 'red-' } }, { apply });
    name = created.latest.metadata.name!;
  });
  expect(name).toMatch(/^red-\w{5}$/);
  if (visiting || kind === Namespace) expect(contentsOf(server).join()).not.toContain(name);
});
