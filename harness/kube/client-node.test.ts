// Why this folder does not leave more to client-node. When an upgrade fails one of these, our own code for it can go.
import { readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { join } from 'node:path';
import { Exec, KubeConfig, KubernetesObjectApi, Watch } from '@kubernetes/client-node';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { failure } from './testing/fake-api-server.ts';
import { secureServer } from './testing/fake-cluster.ts';
import { fakeIssuer } from './testing/fake-issuer.ts';

async function configured(user: object = {}) {
  const server = await secureServer();
  const config = new KubeConfig();
  config.loadFromFile(server.writeKubeconfig({ user }));
  return { server, config };
}

async function headersOf(config: KubeConfig) {
  const options: RequestOptions = {};
  await config.applyToHTTPSOptions(options);
  return options.headers;
}

describe('its KubeConfig', () => {
  test('refuses files that share a name, and quotes the token of a broken one', async () => {
    const [one, other] = [await configured(), await configured()];
    expect(() => one.config.mergeConfig(other.config)).toThrow('Duplicate cluster');
    expect(() => one.config.loadFromString('token: canary\n oops: [')).toThrow('canary');
  });

  test('reads no tokenFile, and impersonates no group', async () => {
    const { config } = await configured({ tokenFile: import.meta.filename, as: 'bob', 'as-groups': ['a'] });
    expect(await headersOf(config)).toEqual({ 'Impersonate-User': 'bob' });
  });

  test('runs a plugin that is left beside other credentials', async () => {
    const { config } = await configured({ token: 'written', exec: { command: './absent' } });
    await expect(headersOf(config)).rejects.toThrow('ENOENT');
  });

  test('runs a plugin for every request unless its token expires, and tells it nothing', async () => {
    const runs = join((await secureServer()).directory, 'runs');
    const script = `echo "[$KUBERNETES_EXEC_INFO]" >> "$0"; echo '{"status":{"token":"issued"}}'`;
    const { config } = await configured({ exec: { command: '/bin/sh', args: ['-c', script, runs] } });
    await headersOf(config);
    await headersOf(config);
    expect(readFileSync(runs, 'utf8')).toBe('[]\n[]\n');
  });

  test('cannot refresh an oidc token', async () => {
    const { config } = await configured({ 'auth-provider': (await fakeIssuer()).provider });
    await expect(headersOf(config)).rejects.toThrow('must be an instance of URL');
  });
});

test('its object API drops the fields that it renames, and reuses no connection', async () => {
  const { server, config } = await configured();
  const policy = { apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy', metadata: { name: 'a' } };
  const resources = [{ kind: 'NetworkPolicy', name: 'networkpolicies', namespaced: true }];
  server.intercept(({ method }) => ({ body: method === 'GET' ? { resources } : policy }));
  await KubernetesObjectApi.makeApiClient(config).create({ ...policy, spec: { ingress: [{ from: [{}] }] } });
  expect(server.requests.at(-1)?.body).toEqual({ ...policy, metadata: expect.anything(), spec: { ingress: [{}] } });
  expect(server.requests.map(({ connection }) => connection)).toEqual([0, 1]);
});

test('its Watch passes over a garbled event, which would leave a gap in the record that nobody knows of', async () => {
  const { server, config } = await configured();
  server.intercept(() => ({ body: '{"type":"DELETED","obj\n{"type":"ADDED","object":{}}\n' }));
  const [seen, done] = [vi.fn(), vi.fn()];
  const watching = await new Watch(config).watch('/api/v1/pods', {}, seen, done);
  onTestFinished(() => watching.abort());
  await vi.waitFor(() => expect(done).toHaveBeenCalledWith(null), 10_000);
  expect(seen.mock.calls.map(([type]) => type)).toEqual(['ADDED']);
});

test("its WebSocket loses the server's reason for a refusal", async () => {
  const { server, config } = await configured();
  server.intercept(() => failure(403, 'Forbidden', 'pods/exec is not allowed'));
  const running = new Exec(config).exec('test', 'a', 'main', ['true'], null, null, null, false);
  await expect(running).rejects.toMatchObject({ message: 'Unexpected server response: 403' });
});
