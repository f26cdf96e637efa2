import { expect, onTestFinished, test } from 'vitest';
import { namedAccess } from '../../provision/existing.ts';
import { KubeClient } from '../client.ts';
import { config, serve, shapes, write } from '../testing/kubeconfigs.ts';
import { loadContext } from './kubeconfig.ts';

function client(): KubeClient {
  const made = new KubeClient(namedAccess({ context: 'site' })!);
  onTestFinished(() => made.close());
  return made;
}

test.each(shapes)('a kubeconfig may have %s', async (_name, files, headers) => {
  const server = await serve(files);
  await client().text('/version');
  expect(server.requests).toMatchObject([{ headers }]);
});

test('an authority outside the chain is still not trusted', async () => {
  await serve({ main: config({ cluster: 'certificate-authority: stranger.crt' }) });
  await expect(client().handshake()).rejects.toThrow('failed the TLS handshake');
});

const load = (text: string | Buffer) => loadContext({ kubeconfig: write('main', text) });

test('a kubeconfig may be in UTF-16, as Windows PowerShell saves it', () => {
  expect(load(Buffer.from(`\uFEFF${config().replaceAll('\n', '\r\n')}`, 'utf16le')).user.token).toBe('plain');
});

test('a server with no scheme is plain HTTP, and gets no credentials', () => {
  const { cluster, user } = load(config().replace('https://HOST', '127.0.0.1:8001'));
  expect([cluster.server, user.token]).toEqual(['http://127.0.0.1:8001', undefined]);
});

test('values that look like numbers or booleans keep their spelling', () => {
  const { user } = load(config({ user: 'token: 0123, password: 12345678901234567891, username: no, as: 12' }));
  expect(user).toMatchObject({ token: '0123', password: '12345678901234567891', username: 'no', as: '12' });
});

test.each([
  ['main:5:40: duplicate key "token" with a different value', config({ user: 'token: canary, token: other' })],
  ['main:5:25: users[0].user.exec: ', config({ user: 'exec: canary' })],
  ['main:1:1: this is no kubeconfig', 'canary'],
  ['main:1:9: a line break is expected.', 'token: |canary'],
  ['has the server "https://…@HOST"', config().replace('HOST', 'ci:a/canary@HOST')],
  ['has the server "ftp://…@HOST"', config().replace('https://', 'ftp://ci:canary@')],
  ['has a proxy-url that is not', config({ cluster: 'proxy-url: "http://me:a/canary@proxy.test"' })],
  ['names no cluster', config().replace('cluster: site, ', '')],
  ['names the user "gone"', config().replace('user: site', 'user: gone')],
])('refuses with: %s', (message, text) => {
  expect(() => load(text)).toThrow(message);
  expect(() => load(text)).not.toThrow('canary');
});
