import { expect, test } from 'vitest';
import { applyInOrder } from './apply.ts';
import { configMap, fakeCluster } from './testing/fake-cluster.ts';

const Lamp = { apiVersion: 'example.test/v1', kind: 'Lamp' };
const lamp = () => ({ ...Lamp, metadata: { name: 'desk', namespace: '' } });
const definition = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'lamps.example.test' },
  spec: { group: 'example.test', names: { kind: 'Lamp' }, versions: [{ name: 'v1', served: true }] },
};

async function slowToServe() {
  const { server, client } = await fakeCluster();
  server.kinds.push({ ...Lamp, plural: 'lamps', namespaced: true });
  server.failNext(404, { times: 3, when: ({ path }) => path === '/apis/example.test/v1' });
  return { server, client };
}

test('an object waits for its kind, also on a second API server that lags', async () => {
  const { server, client } = await slowToServe();
  server.failNext(404, { when: ({ path }) => path.endsWith('/desk') });
  await applyInOrder(client, [definition, lamp()]);
  expect(await client.get({ kind: Lamp, namespace: 'default', name: 'desk' })).toMatchObject(Lamp);
});

test('a CRD is served once it is applied', async () => {
  const { client } = await slowToServe();
  await applyInOrder(client, [definition]);
  expect(await client.serves(Lamp)).toBe(true);
});

test('a kind that never comes is named', async () => {
  const { client } = await fakeCluster();
  await applyInOrder(client, [definition], 20);
  await expect(applyInOrder(client, [lamp()], 20)).rejects.toThrow('does not serve Lamp in example.test/v1');
});

test('characters that YAML would change are sent escaped', async () => {
  const { server, client } = await fakeCluster();
  const manifest = configMap('a', { text: 'a\u0085b' });
  await applyInOrder(client, [manifest]);
  expect(server.requests.at(-1)).toMatchObject({
    body: manifest,
    headers: { 'content-length': `${JSON.stringify(manifest).replace('\u0085', String.raw`\u0085`).length}` },
  });
});

test('an object saved from another cluster is sent without what that cluster set', async () => {
  const { server, client } = await fakeCluster();
  const manifest = configMap('saved', { mode: 'fast' });
  const saved = { uid: 'u', resourceVersion: '7', creationTimestamp: '2026-01-01T00:00:00Z', managedFields: [{}] };
  await applyInOrder(client, [{ ...manifest, metadata: { ...manifest.metadata, ...saved } }]);
  expect(server.requests.at(-1)?.body).toEqual(manifest);
});

test('objects with a generateName are each created', async () => {
  const { server, client } = await fakeCluster();
  const kind = { apiVersion: 'v1', kind: 'ConfigMap' };
  await applyInOrder(
    client,
    ['red-', 'red-', 'blue-'].map((generateName) => ({ ...kind, metadata: { generateName } })),
  );
  expect(server.requests.filter(({ method }) => method !== 'GET')).toMatchObject(
    ['red-', 'red-', 'blue-'].map((generateName) => ({ method: 'POST', body: { metadata: { generateName } } })),
  );
});
