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

test('the reply, the warnings and the causes are kept, out of the way of toEqual', async () => {
  const warning = ['299 - "spec.a: \\"b\\", c is old"', '299 - "another"'];
  const accepted = await attemptAnswered({ body: { kind: 'ConfigMap' }, headers: { warning } });
  const causes = [{ field: 'spec.a', reason: 'FieldValueInvalid', message: 'too long' }];
  const refused = await attemptAnswered({ status: 422, body: { message: 'invalid', details: { causes } } });

  expect(accepted).toEqual({ outcome: 'accepted' });
  expect([accepted.reply, accepted.warnings]).toEqual([{ kind: 'ConfigMap' }, ['spec.a: "b", c is old', 'another']]);
  expect(refused.causes).toEqual(causes);
});

test('a further status is a refusal where it is asked for', async () => {
  const { server, client } = await fakeCluster();
  server.intercept(({ method }) => (method === 'POST' ? failure(500, 'No', 'bad patch') : undefined));
  const answer = await attempt(() => client.create(configMap('settings')), { statuses: [500] });
  expect(answer).toEqual({ outcome: 'refused', status: 500, message: 'bad patch' });
});
