import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { ApiError, ConnectionError } from './errors.ts';
import { scrutinising } from './scrutiny.ts';
import { failure, type FakeRequest } from './testing/fake-api-server.ts';
import { CONFIG_MAP, configMap, fakeCluster } from './testing/fake-cluster.ts';

const address = { kind: CONFIG_MAP, namespace: 'test', name: 'a' };
const scope = { kind: CONFIG_MAP, namespace: 'test' };
const WIDGET = { apiVersion: 'example.com/v1', kind: 'Widget' };
const aboutConfigMaps = ({ path }: FakeRequest) => path.includes('configmaps');

describe('objects', () => {
  test('a manifest reaches the server as written, with strict validation', async () => {
    const { server, client } = await fakeCluster();
    const manifest = { ...configMap('system:Mixed'), from: [{ 'x-kubernetes-new': 420, text: 'é✓' }] };
    await client.create(manifest);
    expect(server.requests.at(-1)?.body).toEqual(manifest);
    expect(server.requests.at(-1)?.query.get('fieldValidation')).toBe('Strict');
    expect(await client.get({ ...address, name: 'system:Mixed' })).toMatchObject(manifest);
  });

  test('apply is forced, and a dry run stores nothing', async () => {
    const { server, client } = await fakeCluster();
    await client.apply(configMap('a'), { dryRun: true });
    expect(Object.fromEntries(server.requests.at(-1)!.query)).toEqual({
      fieldManager: 'kube-relapse',
      fieldValidation: 'Strict',
      dryRun: 'All',
      force: 'true',
    });
    expect(await client.find(address)).toBeUndefined();
  });

  test.each([
    [undefined, 'application/merge-patch+json'],
    ['strategic', 'application/strategic-merge-patch+json'],
  ] as const)('a patch of type %s is sent as %s', async (type, contentType) => {
    const { server, client } = await fakeCluster();
    server.store.put(configMap('a', { kept: '1' }));
    expect((await client.patch(address, { data: { added: '2' } }, { type })).data).toEqual({ kept: '1', added: '2' });
    expect(server.requests.at(-1)?.headers['content-type']).toBe(contentType);
  });

  test('an error names the operation and the object', async () => {
    const { client } = await fakeCluster();
    await expect(client.delete(address)).rejects.toMatchObject({
      message: 'Could not delete ConfigMap "test/a": configmaps "a" not found (404 NotFound)',
      status: 404,
      reason: 'NotFound',
      serverMessage: 'configmaps "a" not found',
    });
  });

  test('only a 404 reads as absent', async () => {
    const { server, client } = await fakeCluster();
    expect(await client.find({ kind: WIDGET, name: 'a' })).toBeUndefined();
    await expect(client.find({ kind: CONFIG_MAP, name: 'a' })).rejects.toThrow('no namespace');
    await expect(client.delete({ ...address, name: '' })).rejects.toThrow('no name');
    server.failNext(403);
    await expect(client.find(address)).rejects.toMatchObject({ status: 403 });
  });

  test('a list is scoped, and its items say what they are', async () => {
    const { server, client } = await fakeCluster();
    server.store.put(configMap('a', {}, { labels: { run: '1' } }));
    server.store.put(configMap('b'));
    server.store.put(configMap('a', {}, { namespace: 'other' }));
    expect(await client.list({ ...scope, labelSelector: 'run=1' })).toMatchObject([configMap('a')]);
    expect(await client.list({ kind: CONFIG_MAP, name: 'a' })).toHaveLength(2);
    expect(await client.list(scope, { limit: 1 })).toHaveLength(1);
  });

  test('an empty page is not the end of a list', async () => {
    const { server, client } = await fakeCluster();
    server.store.put(configMap('a'));
    server.failNext({ body: { items: [], metadata: { continue: 'more' } } }, { when: aboutConfigMaps });
    expect(await client.list(scope, { limit: 1 })).toHaveLength(1);
    expect(server.requests.at(-1)?.query.get('continue')).toBe('more');
  });

  test('delete honours a uid, and gives the object only while it lingers', async () => {
    const { server, client } = await fakeCluster();
    server.store.put(configMap('a', {}, { finalizers: ['example.com/hold'] }));
    server.store.put(configMap('b'));
    await expect(client.delete(address, { uid: 'another' })).rejects.toMatchObject({ status: 409 });
    expect((await client.delete(address))?.metadata.deletionTimestamp).toBeDefined();
    expect(await client.delete({ ...address, name: 'b' })).toBeUndefined();
  });

  test('deleteAll keeps to its selector, also where the server deletes no collections', async () => {
    const { server, client } = await fakeCluster();
    const namespace = { apiVersion: 'v1', kind: 'Namespace' };
    for (const run of ['ours', 'theirs']) {
      server.store.put(configMap(run, {}, { labels: { run } }));
      server.store.put({ ...namespace, metadata: { name: run, labels: { run } } });
    }
    await expect(client.deleteAll({ kind: namespace, namespace: 'test' })).rejects.toThrow('Refused');
    await client.deleteAll({ kind: CONFIG_MAP, labelSelector: 'run=ours' });
    await client.deleteAll({ kind: namespace, labelSelector: 'run=ours' });
    expect(server.store.all().map(({ metadata }) => metadata.name)).toEqual(['theirs', 'theirs']);
  });

  test('tables and logs', async () => {
    const { server, client } = await fakeCluster();
    const columnDefinitions = [{ name: 'Name' }, { name: 'Data' }, { name: 'Nominated Node' }];
    const table = { kind: 'Table', columnDefinitions, rows: [{ cells: ['a', 0, null] }] };
    server.failNext({ body: table }, { when: aboutConfigMaps });
    expect(await client.table(scope)).toEqual([{ NAME: 'a', DATA: '0', 'NOMINATED NODE': '' }]);
    await expect(client.table(scope)).rejects.toThrow('ConfigMapList');
    server.intercept(({ path, query }) => ({ body: `${path}?${query}` }));
    expect(await client.logs('test', 'web', { tailLines: 5 })).toBe('/api/v1/namespaces/test/pods/web/log?tailLines=5');
  });
});

test('discovery remembers what is served, and asks again about what was not', async () => {
  const { server, client } = await fakeCluster();
  await Promise.all([client.serves(CONFIG_MAP), client.serves(CONFIG_MAP)]);
  expect(server.requests).toHaveLength(1);
  await expect(client.resourceOf(WIDGET)).rejects.toMatchObject({ status: 404 });
  expect(await client.servedVersions('example.com')).toEqual([]);

  for (const apiVersion of ['example.com/v1beta1', 'example.com/v1']) {
    server.kinds.push({ apiVersion, kind: 'Widget', plural: 'widgets', namespaced: false });
  }
  expect(await client.resourceOf(WIDGET)).toEqual({
    group: 'example.com',
    version: 'v1',
    plural: 'widgets',
    namespaced: false,
  });
  expect(await client.servedVersions('example.com')).toEqual(['v1', 'v1beta1']);
  expect(await client.kindOfResource('widgets', 'example.com')).toEqual(WIDGET);
  expect(await client.kindOfResource('configmaps', '')).toEqual(CONFIG_MAP);
});

describe('faults', () => {
  test.each([429, 500, 503, 'drop', 'stall'] as const)('a read is retried after %s', async (fault) => {
    const { server, client } = await fakeCluster({ readMs: 250 });
    server.failNext(fault, { when: aboutConfigMaps });
    expect(await client.list(scope)).toEqual([]);
  });

  test('a read rides out a restart', async () => {
    const { server, client } = await fakeCluster();
    await client.list(scope);
    const [, listed] = await Promise.all([server.restart(100), client.list(scope)]);
    expect(listed).toEqual([]);
  });

  test('retries come to an end', async () => {
    const { server, client } = await fakeCluster({ retryForMs: 100 });
    server.intercept(({ path }) => (path === '/metrics' ? 'stall' : { status: 502, body: '<h1>Bad\nGateway</h1>' }));
    await expect(client.serves(CONFIG_MAP)).rejects.toThrow('<h1>Bad Gateway</h1> (502)');
    await expect(client.text('/metrics', { timeoutMs: 100 })).rejects.toThrow('no answer within 0.1 s');
  });

  test.each([
    [500, expect.any(ApiError)],
    ['drop', expect.objectContaining({ dropped: true })],
    ['stall', expect.objectContaining({ dropped: false })],
  ] as const)('a write is not repeated after %s', async (fault, error) => {
    const { server, client } = await fakeCluster({ writeMs: 400 });
    server.failNext(fault, { when: aboutConfigMaps });
    await expect(client.create(configMap('a'))).rejects.toEqual(error);
    expect(server.requests.filter(aboutConfigMaps)).toHaveLength(1);
  });

  test('a refused connection is not a dropped write', async () => {
    const { server, client } = await fakeCluster();
    await client.serves(CONFIG_MAP);
    await server.goDown();
    await expect(client.create(configMap('a'))).rejects.toMatchObject({ dropped: false, code: 'ECONNREFUSED' });
  });

  test('reads share a connection, and a write never takes one that could be stale', async () => {
    const { server, client } = await fakeCluster();
    await client.list(scope);
    await client.create(configMap('a'));
    await client.delete(address);
    await client.list(scope);
    await sleep(1200);
    await client.create(configMap('b'));
    await scrutinising([], () => client.create(configMap('c')));
    expect(server.requests.map(({ connection }) => connection)).toEqual([0, 0, 1, 1, 0, 2, 3]);
  });

  test('a throttled write waits as long as it is told to', async () => {
    const { server, client } = await fakeCluster();
    server.failNext({ ...failure(429, 'TooManyRequests'), headers: { 'retry-after': '1' } }, { when: aboutConfigMaps });
    const started = performance.now();
    await client.create(configMap('a'));
    expect(performance.now() - started).toBeGreaterThan(990);
  });

  test('an eviction that a budget forbids is an answer', async () => {
    const { server, client } = await fakeCluster();
    const body = { reason: 'TooManyRequests', details: { causes: [{ reason: 'DisruptionBudget' }] } };
    server.failNext({ status: 429, body }, { when: ({ path }) => path.endsWith('/eviction') });
    await expect(client.post({ ...address, subresource: 'eviction' }, {})).rejects.toMatchObject({ status: 429 });
  });

  test('close ends what is in flight', async () => {
    const { server, client } = await fakeCluster();
    server.intercept(() => (client.close(), 'stall'));
    await expect(client.text('/healthz')).rejects.toThrow(ConnectionError);
    await expect(client.text('/healthz')).rejects.toThrow('cancelled');
    expect(server.requests).toHaveLength(1);
  });
});
