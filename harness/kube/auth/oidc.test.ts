import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { clientFor, secureServer } from '../testing/fake-cluster.ts';
import { fakeIssuer } from '../testing/fake-issuer.ts';

test('a refused token is refreshed, each time with the newest refresh token, which the kubeconfig keeps', async () => {
  const [server, { provider, issued }] = [await secureServer(), await fakeIssuer()];
  const kubeconfig = server.writeKubeconfig({ user: { 'auth-provider': provider } });
  const before = readFileSync(kubeconfig, 'utf8');
  const client = clientFor(kubeconfig);

  await client.text('/version');
  expect(issued).toEqual([]);
  for (const count of [1, 2]) {
    server.failNext(401);
    await client.text('/version');
    expect(issued).toHaveLength(count);
    expect(server.requests.at(-1)?.headers.authorization).toBe(`Bearer ${issued.at(-1)}`);
  }
  expect(readFileSync(kubeconfig, 'utf8')).toBe(before.replace('refresh-0', 'refresh-2'));
});

test.each([
  [{ 'refresh-token': 'retired-canary' }, /Could not refresh the oidc token .*: invalid_grant\. Log in again/],
  [{ 'idp-certificate-authority-data': null }, /Could not refresh the oidc token .*: self.signed certificate/],
  [{ 'refresh-token': null }, /refused the credentials.*Log in again/],
])('with %j, the failure is told', async (settings, expected) => {
  const [server, { provider }] = [await secureServer(), await fakeIssuer()];
  server.acceptedTokens = [];
  const user = { 'auth-provider': { ...provider, config: { ...provider.config, ...settings } } };
  await expect(clientFor(server.writeKubeconfig({ user })).handshake()).rejects.toThrow(expected);
});
