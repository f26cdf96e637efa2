import { expect, test } from 'vitest';
import { failure, type Outcome } from '../kube/testing/fake-api-server.ts';
import { configMap, fakeCluster } from '../kube/testing/fake-cluster.ts';
import { attempt } from './attempt.ts';

async function attemptAnswered(outcome?: Outcome) {
  const { server, client } = await fakeCluster();
  server.intercept(({ method }) => (method === 'POST' ? outcome : undefined));
  return attempt(() => client.create(configMap('settings')));
}

test('a write that succeeds is accepted', async () => {
  expect(await attemptAnswered()).toEqual({ outcome: 'accepted' });
});

test.each([400, 403, 405, 409, 422])('%i is a refusal', async (status) => {
  const answer = await attemptAnswered(failure(status, 'No', 'exceeded quota'));
  expect(answer).toEqual({ outcome: 'refused', status, message: 'exceeded quota' });
});

test('a connection closed with no answer is a dropped write', async () => {
  expect((await attemptAnswered('drop')).outcome).toBe('dropped');
});

test.each([
  [401, 'Unauthorized'],
  [403, 'configmaps is forbidden: User "tester" cannot create resource "configmaps"'],
  [404, 'namespaces "test" not found'],
  [500, 'etcd is down'],
])('%i %s is our own trouble, not a refusal', async (status, message) => {
  await expect(attemptAnswered(failure(status, 'No', message))).rejects.toThrow(message);
});
