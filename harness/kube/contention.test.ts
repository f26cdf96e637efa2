import { expect, test } from 'vitest';
import { failure } from './testing/fake-api-server.ts';
import { CONFIG_MAP, configMap, fakeCluster } from './testing/fake-cluster.ts';

const conflict = (resource: string) =>
  `Operation cannot be fulfilled on ${resource}: the object has been modified; please apply your changes to the latest version and try again`;
const isWrite = ({ method }) => method !== 'GET';

test.each([
  [409, conflict('resourcequotas "team"')],
  [403, `admission webhook "validate-hco.kubevirt.io" denied the request: ${conflict('ssps.ssp.kubevirt.io "ssp"')}`],
  [403, 'status unknown for quota: team, resources: pods'],
])('a write outlasts %i %s', async (status, message) => {
  const { server, client } = await fakeCluster();
  server.failNext(failure(status, 'Conflict', message), { times: 2, when: isWrite });
  expect(await client.create(configMap('settings'))).toMatchObject({ metadata: { name: 'settings' } });
});

test('a write that names a resourceVersion is told of its conflict', async () => {
  const { server, client } = await fakeCluster();
  await client.create(configMap('settings'));
  server.failNext(failure(409, 'Conflict', conflict('configmaps "settings"')), { when: isWrite });
  const address = { kind: CONFIG_MAP, namespace: 'test', name: 'settings' };
  await expect(client.patch(address, { metadata: { resourceVersion: '2' } })).rejects.toMatchObject({ status: 409 });
});
