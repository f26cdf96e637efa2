import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ConfigMap, CSIDriver, Namespace, PersistentVolume, Pod } from '../kube/kinds.ts';
import { runLabel, runNamespace } from '../kube/labels.ts';
import type { KubeObject } from '../kube/objects.ts';
import { failure, type FakeApiServer } from '../kube/testing/fake-api-server.ts';
import { clientFor, configMap, fakeCluster } from '../kube/testing/fake-cluster.ts';
import { contentsOf } from '../kube/testing/fake-control-plane.ts';
import { Cleanup, runsWithLeftovers } from './cleanup.ts';
import { Ledger } from './ledger.ts';
import { namespaceManifest } from './namespaces.ts';
import { platformSchema } from './platform/settings.ts';

const namespaceOf = (runId: string, name: string, options: object) =>
  namespaceManifest({ runId, identity: {}, platformSettings: platformSchema.parse({}) } as any, name, options);
const labels = { [runLabel]: 'dead' };
const addressOf = ({ metadata: { namespace, name = '' } }: KubeObject) => ({ kind: ConfigMap, namespace, name });

async function afterAKilledRun() {
  const { server, client } = await fakeCluster();
  server.store.put(namespaceOf('dead', runNamespace('dead'), { shared: true }));
  server.store.put(namespaceOf('dead', 'relapse-dead-1', {}));
  return { server, client, ledger: new Ledger(client, 'dead'), cleanup: new Cleanup(client, 'dead') };
}

/** Each request for a path, by default the list of namespaces, takes this long by the clock. */
function fastForward(server: FakeApiServer, ms: number, at = '/api/v1/namespaces'): void {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  server.intercept(({ path }) => {
    if (path === at) vi.setSystemTime(Date.now() + ms);
    return undefined;
  });
}

test("removes the run's namespaces and what its ledger names, and nothing of anyone else's", async () => {
  const { server, client, ledger, cleanup } = await afterAKilledRun();
  const { store } = server;
  store.put(namespaceOf('alive', 'relapse-alive', { shared: true }));
  store.put({ ...Namespace, metadata: { name: 'relapse-dead-lookalike' } });
  const derived = store.put(configMap('derived'));
  await ledger.write({ action: 'delete', address: addressOf(derived), uid: derived.metadata.uid });
  await ledger.write({ action: 'delete', address: addressOf(store.put(configMap('successor'))), uid: 'earlier' });
  for (const object of [
    configMap('ours', {}, { labels }),
    configMap('unlabelled'),
    configMap('of-another-run', {}, { labels: { [runLabel]: 'alive' } }),
  ]) {
    await ledger.write({ action: 'delete', address: addressOf(store.put(object)) });
  }
  await ledger.write({ action: 'delete', address: addressOf(configMap('never-created')) });

  expect(await runsWithLeftovers(client)).toEqual(['dead', 'alive']);
  expect(await cleanup.run()).toEqual([]);
  expect(contentsOf(server)).toEqual([
    'ConfigMap/of-another-run',
    'ConfigMap/successor',
    'ConfigMap/unlabelled',
    'Namespace/relapse-alive',
    'Namespace/relapse-dead-lookalike',
  ]);
  const deleted = store.history.filter(({ before, after }) => !after && before?.kind === 'Namespace');
  expect(deleted.map(({ before }) => before?.metadata.name)).toEqual(['relapse-dead-1', 'relapse-dead']);
});

test('restores newest first, once, and not on a successor of the same name', async () => {
  const { server, ledger, cleanup } = await afterAKilledRun();
  const theirs = server.store.put(configMap('theirs', { 'a/b': 'changed twice' }));
  const debt = {
    action: 'restore' as const,
    address: addressOf(theirs),
    uid: theirs.metadata.uid,
    path: ['data', 'a/b'],
  };
  await ledger.write(debt);
  await ledger.write({ ...debt, value: 'changed once' });
  await ledger.write({ ...debt, value: 'of a predecessor', uid: 'earlier' });
  server.intercept(({ body }) => (Array.isArray(body) ? { body: theirs } : undefined));

  expect(await cleanup.run({ hurry: true })).toEqual([]);
  expect(server.requests.filter(({ method }) => method === 'PATCH').flatMap(({ body }) => body)).toEqual([
    { op: 'add', path: '/data/a~1b', value: 'changed once' },
    { op: 'remove', path: '/data/a~1b' },
  ]);
  expect(await ledger.entries()).toEqual([]);
});

test('keeps the ledger when something cannot be restored', async () => {
  const { server, ledger, cleanup } = await afterAKilledRun();
  const theirs = server.store.put(configMap('theirs'));
  await ledger.write({
    action: 'restore',
    address: addressOf(theirs),
    uid: theirs.metadata.uid,
    path: ['data'],
    value: {},
  });
  fastForward(server, 8000, '/api/v1/namespaces/test/configmaps/theirs');
  server.failNext(403, { times: Infinity, when: ({ method }) => method === 'PATCH' });

  expect(await cleanup.run()).toEqual([
    expect.stringContaining('ConfigMap/theirs is not restored'),
    'Namespace/relapse-dead: kept for its ledger',
  ]);
  expect(await ledger.entries()).toHaveLength(1);
});

test('lists a namespace that will not delete, with the cause', async () => {
  const { server, cleanup } = await afterAKilledRun();
  const stuck = namespaceOf('dead', 'relapse-dead-1', {});
  const conditions = [{ type: 'NamespaceDeletionDiscoveryFailure', status: 'True', message: 'metrics are stale' }];
  server.store.put({
    ...stuck,
    metadata: { ...stuck.metadata, finalizers: ['example.com/hold'] },
    status: { conditions },
  });
  fastForward(server, 61_000);

  expect(await cleanup.run()).toEqual([
    'Namespace/relapse-dead-1: held by example.com/hold; metrics are stale',
    'Namespace/relapse-dead: kept for its ledger',
  ]);
});

test('frees a pod that holds up a namespace whose status says that nothing remains', async () => {
  const { server, cleanup } = await afterAKilledRun();
  const stuck = namespaceOf('dead', 'relapse-dead-1', {});
  const held = { finalizers: ['example.com/hold'], deletionTimestamp: new Date().toISOString() };
  const conditions = [
    { type: 'NamespaceContentRemaining', status: 'False', message: 'All content successfully removed' },
  ];
  server.store.put({ ...stuck, metadata: { ...stuck.metadata, ...held }, status: { conditions } });
  server.store.put({ ...Pod, metadata: { name: 'lingering', namespace: 'relapse-dead-1', ...held } });
  fastForward(server, 25_000);

  await cleanup.run();

  expect(contentsOf(server)).not.toContain('Pod/lingering');
});

test('keeps a CSI driver until the volumes are gone', async () => {
  const { server, ledger, cleanup } = await afterAKilledRun();
  for (const [kind, plural, finalizers] of [
    [CSIDriver, 'csidrivers', []],
    [PersistentVolume, 'persistentvolumes', ['kubernetes.io/pv-protection']],
  ] as const) {
    server.kinds.push({ ...kind, plural, namespaced: false });
    server.store.put({ ...kind, metadata: { name: 'stub', labels, finalizers: [...finalizers] } });
    await ledger.write({ action: 'delete', address: { kind, name: 'stub' } });
  }
  fastForward(server, 20_000);

  expect(await cleanup.run()).toEqual([]);
  const deleted = server.store.history.filter(({ before, after }) => !after && before?.metadata.name === 'stub');
  expect(deleted.map(({ before }) => before?.kind)).toEqual(['PersistentVolume', 'CSIDriver']);
});

test('in the end removes the finalizers of what the run made', async () => {
  const { server, ledger, cleanup } = await afterAKilledRun();
  const held = server.store.put(configMap('held', {}, { labels, finalizers: ['example.com/hold'] }));
  await ledger.write({ action: 'delete', address: addressOf(held) });
  fastForward(server, 31_000);

  expect(await cleanup.run()).toEqual([]);
  expect(contentsOf(server)).toEqual([]);
});

test('names the label when the cluster will not say what is left', async () => {
  const { server, cleanup } = await afterAKilledRun();
  fastForward(server, 8000, '/api/v1');
  server.intercept(() => failure(401, 'Unauthorized'));
  expect(await cleanup.run()).toEqual([expect.stringContaining(`all that carries the label ${runLabel}=dead`)]);
});

describe.each([{ hurry: false }, { hurry: true }])('with %j', (options) => {
  async function withDebts() {
    const { server, ledger, cleanup } = await afterAKilledRun();
    const theirs = server.store.put(configMap('theirs', { colour: 'blue' }));
    const address = addressOf(theirs);
    await ledger.write({ action: 'restore', address, uid: theirs.metadata.uid, path: ['data'], value: {} });
    await ledger.write({ action: 'delete', address: addressOf(server.store.put(configMap('ours', {}, { labels }))) });
    return { server, cleanup, theirs };
  }

  test.each(['GET', 'PATCH', 'DELETE'])('outlasts a moment of 403 for each %s', async (refused) => {
    const { server, cleanup, theirs } = await withDebts();
    const seen = new Set<string>();
    server.intercept(({ method, path, body }) => {
      if (method === refused && !seen.has(path) && seen.add(path)) return failure(403, 'Forbidden');
      return Array.isArray(body) ? { body: server.store.put({ ...theirs, data: {} }) } : undefined;
    });

    expect(await cleanup.run(options)).toEqual([]);
    expect(contentsOf(server)).toEqual(['ConfigMap/theirs']);
    expect(server.store.get(theirs)?.data).toEqual({});
  });

  test('outlasts an outage that is longer than the client retries for', async () => {
    const { server } = await afterAKilledRun();
    const cleanup = new Cleanup(clientFor(server.kubeconfig, { retryForMs: 20 }), 'dead');
    const [left] = await Promise.all([cleanup.run(options), server.restart(700)]);
    expect(left).toEqual([]);
    expect(contentsOf(server)).toEqual([]);
  });

  test('frees a pod whose kubelet sits out its grace period, and wakes the namespace controller', async () => {
    const { server, cleanup } = await afterAKilledRun();
    const { store } = server;
    const name = 'relapse-dead-1';
    const deletionTimestamp = new Date(Date.now() - 40_000).toISOString();
    const namespace = namespaceOf('dead', name, {});
    store.put({ ...namespace, metadata: { ...namespace.metadata, deletionTimestamp } });
    const pod = store.put({ ...Pod, metadata: { name: 'stuck', namespace: name, deletionTimestamp } });
    fastForward(server, 11_000);
    server.intercept(({ method, path, body }) => {
      if (method === 'DELETE' && path.includes('/pods') && body.gracePeriodSeconds !== 0) return { body: {} };
      if (method !== 'PATCH' || !path.endsWith(name)) return undefined;
      // The controller looks again only when the namespace changes.
      if (!store.get(pod)) store.remove(namespace);
      return { body: {} };
    });

    expect(await cleanup.run(options)).toEqual([]);
    expect(contentsOf(server)).toEqual([]);
  });
});

test('a hurried clean-up neither forces nor waits for a pod that is ending as it should', async () => {
  const { server, cleanup } = await afterAKilledRun();
  const namespace = namespaceOf('dead', 'relapse-dead-1', {});
  const deletionTimestamp = new Date().toISOString();
  server.store.put({ ...namespace, metadata: { ...namespace.metadata, deletionTimestamp } });
  server.store.put({ ...Pod, metadata: { name: 'ending', namespace: 'relapse-dead-1', deletionTimestamp } });

  expect(await cleanup.run({ hurry: true })).toEqual([]);
  expect(contentsOf(server)).toEqual(['Namespace/relapse-dead-1', 'Pod/ending']);
  expect(server.requests.filter(({ path }) => path === '/api/v1/namespaces')).toHaveLength(1);
});

test("a hurried clean-up frees a pod that got a finalizer from its maker's template", async () => {
  const { server, cleanup } = await afterAKilledRun();
  const namespace = namespaceOf('dead', 'relapse-dead-1', {});
  const deletionTimestamp = new Date().toISOString();
  const finalizers = ['example.com/slow-to-stop'];
  server.store.put({ ...namespace, metadata: { ...namespace.metadata, deletionTimestamp } });
  const pod = server.store.put({
    ...Pod,
    metadata: { name: 'held', namespace: 'relapse-dead-1', deletionTimestamp, finalizers },
  });

  expect(await cleanup.run({ hurry: true })).toEqual([]);
  expect(server.store.get(pod)).toBeUndefined();
});

test.each([
  [0.1, 60_000],
  [3, 180_000],
])('at a timeout scale of %d, gives up after %d ms', async (scale, ms) => {
  const { server, client } = await afterAKilledRun();
  const stuck = namespaceOf('dead', 'relapse-dead-1', {});
  server.store.put({ ...stuck, metadata: { ...stuck.metadata, finalizers: ['example.com/hold'] } });
  fastForward(server, 25_000);
  const began = Date.now();

  expect(await new Cleanup(client, 'dead', scale).run()).toHaveLength(2);
  expect(Date.now() - began).toBeGreaterThan(ms);
  expect(Date.now() - began).toBeLessThanOrEqual(ms + 25_000);
});
