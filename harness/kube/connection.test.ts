import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { EnvironmentError, InputError } from '../base/errors.ts';
import { redact } from '../base/redaction.ts';
import { KubeClient } from './client.ts';
import { exec } from './streams.ts';
import { selfSigned } from './testing/certificates.ts';
import type { FakeApiServer } from './testing/fake-api-server.ts';
import { clientFor, CONFIG_MAP, configMap, fakeCluster, fakeServer, secureServer } from './testing/fake-cluster.ts';

const serving = selfSigned('api.test');
const alice = selfSigned('alice');
const base64 = (text: string) => Buffer.from(text).toString('base64');
const trusting = { 'certificate-authority-data': base64(serving.cert) };
const mutualTls = { tls: { ...serving, ca: alice.cert, requestCert: true } };

/** A kubeconfig whose credential plugin is this shell script, given by a path relative to the kubeconfig. */
function withPlugin(server: FakeApiServer, script: string, cluster = {}): string {
  writeFileSync(path.join(server.directory, 'plugin'), `#!/bin/sh\ncd "$HERE"\n${script}\n`, { mode: 0o755 });
  const env = [{ name: 'HERE', value: server.directory }];
  const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: './plugin', env };
  return server.writeKubeconfig({ cluster, user: { exec } });
}

/** Issues issued-1, issued-2 and so on. */
const countingPlugin = (expiry = '') => `echo "$KUBERNETES_EXEC_INFO" >> runs
echo '{"status":{"token":"issued-'$(grep -c . runs)'","expirationTimestamp":"${expiry}"}}'`;

const tokensSeen = (server: FakeApiServer) => server.requests.map(({ headers }) => headers.authorization?.slice(7));

async function listen(server: net.Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as net.AddressInfo).port;
}

function tunnel(socket: NodeJS.ReadWriteStream, server: FakeApiServer): void {
  const onward = net.connect(Number(new URL(server.url).port), '127.0.0.1');
  socket
    .on('error', () => onward.destroy())
    .pipe(onward.on('error', () => socket.end()))
    .pipe(socket);
}

describe('a kubeconfig', () => {
  test('that is missing, or lacks the context, is refused', async () => {
    const { kubeconfig } = await fakeServer();
    expect(() => new KubeClient({ kubeconfig: `${kubeconfig}-missing` })).toThrow(InputError);
    expect(() => new KubeClient({ kubeconfig, context: 'prod' })).toThrow('no context "prod". Its contexts: fake.');
    writeFileSync(kubeconfig, '');
    expect(() => new KubeClient({ kubeconfig })).toThrow('no current context');
  });

  test('that is broken is not quoted', async () => {
    const { kubeconfig } = await fakeServer();
    writeFileSync(kubeconfig, 'users:\n- token: canary-token\n  oops: [\n');
    expect(() => new KubeClient({ kubeconfig })).toThrow(/^(?!.*canary)\S*kubeconfig-1:\d+:\d+: [^\n]*$/s);
  });

  test('may put the server under a path', async () => {
    const server = await fakeServer();
    server.intercept(({ path }) => ({ body: path }));
    const client = clientFor(server.writeKubeconfig({ cluster: { server: `${server.url}/clusters/one/` } }));
    expect(await client.text('/version')).toBe('/clusters/one/version');
  });
});

describe('credentials', () => {
  test('a token is sent, and kept out of all output', async () => {
    const server = await fakeServer({ tls: serving });
    server.acceptedTokens = ['static-canary'];
    const client = clientFor(
      server.writeKubeconfig({ cluster: trusting, user: { token: 'static-canary', as: 'bob' } }),
    );
    expect(await client.handshake()).toEqual({ gitVersion: 'v1.34.0' });
    expect(server.requests[0]?.headers['impersonate-user']).toBe('bob');
    expect(redact('saw static-canary')).toBe('saw [redacted]');
  });

  test("an auth-provider's token is sent, from a file with a relative CA and a trailing ---", async () => {
    const server = await fakeServer({ tls: serving });
    const claims = Buffer.from(JSON.stringify({ exp: Date.now() / 1000 + 3600 })).toString('base64url');
    const user = { 'auth-provider': { name: 'oidc', config: { 'id-token': `e30.${claims}.signed` } } };
    writeFileSync(path.join(server.directory, 'ca'), serving.cert);
    const kubeconfig = server.writeKubeconfig({ cluster: { 'certificate-authority': 'ca' }, user });
    appendFileSync(kubeconfig, '\n---\n');
    await clientFor(kubeconfig).text('/version');
    expect(tokensSeen(server)).toEqual([`e30.${claims}.signed`]);
  });

  test('an auth-provider that kubectl has dropped is refused', async () => {
    const user = { 'auth-provider': { name: 'gcp', config: { 'access-token': 'bare-token' } } };
    const client = clientFor((await secureServer()).writeKubeconfig({ user }));
    await expect(client.text('/version')).rejects.toThrow(/^(?!.*bare-token).*auth-provider "gcp".*exec plugin/s);
  });

  test('a kubeconfig may have a BOM, CRLF, merge keys and a trailing ---', async () => {
    const server = await secureServer();
    const lines = [
      '\uFEFFcurrent-context: second',
      `clusters: [{ name: one, cluster: { server: "${server.url}", insecure-skip-tls-verify: true } }]`,
      'users: [{ name: first, user: &shared { token: merged } }, { name: second, user: { <<: *shared } }]',
      'contexts: [{ name: second, context: { cluster: one, user: second } }]',
      '---',
      '',
    ];
    writeFileSync(server.kubeconfig, lines.join('\r\n'));
    await clientFor(server.kubeconfig).text('/version');
    expect(tokensSeen(server)).toEqual(['merged']);

    writeFileSync(server.kubeconfig, [...lines, 'current-context: other'].join('\n'));
    expect(() => clientFor(server.kubeconfig)).toThrow(`${server.kubeconfig}:7:1: a second document`);
  });

  test('a token file is read again when its token is refused', async () => {
    const server = await secureServer();
    const client = clientFor(server.writeKubeconfig({ user: { tokenFile: 'token' } }));
    for (const token of ['first-token', 'second-token']) {
      writeFileSync(path.join(server.directory, 'token'), `${token}\n`);
      server.acceptedTokens = [token];
      await client.text('/version');
    }
    expect(tokensSeen(server)).toEqual(['first-token', 'first-token', 'second-token']);
  });

  test('a client certificate, inline, in files or from a plugin', async () => {
    const server = await fakeServer(mutualTls);
    const status = { clientCertificateData: alice.cert, clientKeyData: alice.key };
    for (const [name, content] of Object.entries({ ...alice, issued: JSON.stringify({ status }) })) {
      writeFileSync(path.join(server.directory, name), content);
    }
    const inline = { 'client-certificate-data': base64(alice.cert), 'client-key-data': base64(alice.key) };
    for (const kubeconfig of [
      server.writeKubeconfig({ cluster: trusting, user: inline }),
      server.writeKubeconfig({ cluster: trusting, user: { 'client-certificate': 'cert', 'client-key': 'key' } }),
      withPlugin(server, 'cat issued', trusting),
    ]) {
      await clientFor(kubeconfig).text('/version');
    }
    expect(server.requests.map(({ clientName }) => clientName)).toEqual(['alice', 'alice', 'alice']);
  });

  test('a plugin that is left over beside other credentials is not run', async () => {
    const server = await fakeServer({ tls: { ...mutualTls.tls, rejectUnauthorized: false } });
    for (const user of [
      { 'client-certificate-data': base64(alice.cert), 'client-key-data': base64(alice.key) },
      { token: 'written-token' },
      { username: 'me', password: 'written-password' },
    ]) {
      const kubeconfig = server.writeKubeconfig({
        cluster: trusting,
        user: { ...user, exec: { command: './absent' } },
      });
      await clientFor(kubeconfig).text('/version');
    }
    expect(server.requests.map(({ clientName, headers }) => clientName ?? headers.authorization)).toEqual([
      'alice',
      'Bearer written-token',
      `Basic ${base64('me:written-password')}`,
    ]);
  });

  test('a plugin runs once, and once more after a 401, even for a write', async () => {
    const server = await secureServer();
    const client = clientFor(withPlugin(server, countingPlugin()));
    await Promise.all([client.text('/version'), client.serves(CONFIG_MAP)]);
    server.acceptedTokens = ['issued-2'];
    await client.create(configMap('a'));
    server.acceptedTokens = [];
    await expect(client.text('/version')).rejects.toMatchObject({ status: 401 });
    expect(tokensSeen(server)).toEqual([1, 1, 1, 2, 2, 3].map((run) => `issued-${run}`));
    expect(readFileSync(path.join(server.directory, 'runs'), 'utf8')).toContain('"interactive":false');
  });

  test('a plugin runs again when its token has expired', async () => {
    const server = await secureServer();
    await clientFor(withPlugin(server, countingPlugin('2001-01-01T00:00:00Z'))).handshake();
    expect(tokensSeen(server)).toEqual(['issued-1', 'issued-2']);
  });
});

describe('over plain HTTP', () => {
  test.each([
    ['a token', { token: 'plain-canary' }, ''],
    ['a token file', { tokenFile: 'absent' }, ''],
    ['a password', { username: 'me', password: 'plain-canary' }, ''],
    ['a plugin', { exec: { command: './absent' } }, ''],
    ['an auth-provider', { 'auth-provider': { name: 'gcp', config: { 'access-token': 'plain-canary' } } }, ''],
    ['a login in the address', {}, 'me:plain-canary@'],
  ])('%s is not used, and a refusal says so', async (_name, user, login) => {
    const server = await fakeServer();
    const cluster = { server: server.url.replace('//', `//${login}`) };
    const client = clientFor(server.writeKubeconfig({ cluster, user: { ...user, as: 'bob' } }));
    server.acceptedTokens = [];
    await expect(client.handshake()).rejects.toThrow(/^(?!.*canary).*never sent over plain HTTP/);
    await expect(exec(client, { namespace: 'test', pod: 'a' }, ['true'])).rejects.toMatchObject({ status: 401 });
    const sent = server.requests.map(({ headers }) => [headers.authorization, headers['impersonate-user']]);
    expect(sent).toEqual([
      [undefined, 'bob'],
      [undefined, 'bob'],
    ]);
  });
});

test("a login in the server's address is sent over TLS, and is no part of the address that is shown", async () => {
  const server = await secureServer();
  const cluster = { server: `${server.url.replace('//', '//ci:url%20can@ry@')}/?key=canary` };
  const client = clientFor(server.writeKubeconfig({ cluster }));
  await client.handshake();
  expect(client.server).toBe(server.url);
  expect(server.requests[0]?.headers.authorization).toBe(`Basic ${base64('ci:url can@ry')}`);
});

describe('a plugin that waits for a person', () => {
  const issue = `echo '{"status":{"token":"after-login"}}'`;

  test('shows its prompt at once, and outlasts the deadlines of requests', async () => {
    const server = await secureServer();
    const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    onTestFinished(() => stderr.mockRestore());
    const script = `printf 'Enter code ABCD' >&2; until [ -e entered ]; do sleep 0.1; done; sleep 2; ${issue}`;
    const handshake = clientFor(withPlugin(server, script), { handshakeMs: 1_500, readMs: 1_500 }).handshake();
    await vi.waitFor(() => expect(stderr).toHaveBeenCalledWith('Enter code ABCD'), 10_000);
    writeFileSync(path.join(server.directory, 'entered'), '');
    expect(await handshake).toEqual({ gitVersion: 'v1.34.0' });
  });

  test('is done when it exits, though the browser that it opened stays', async () => {
    const server = await secureServer();
    const browser = 'while [ -e "$HERE/plugin" ]; do sleep 0.1; done >/dev/null &';
    await clientFor(withPlugin(server, `${browser}\n${issue}`), { loginMs: 5_000 }).text('/version');
    expect(tokensSeen(server)).toEqual(['after-login']);
  });

  test('is stopped when the client closes', async () => {
    const server = await secureServer();
    const client = clientFor(withPlugin(server, 'echo $$ > starting; mv starting pid; exec sleep 50'));
    const request = client.text('/version');
    const pid = await vi.waitFor(() => Number(readFileSync(path.join(server.directory, 'pid'), 'utf8')), 10_000);
    client.close();
    await expect(request).rejects.toThrow('cancelled');
    await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'), 10_000);
  });
});

test('HTTPS_PROXY carries requests to a server that only the proxy can find, unless there is a proxy-url', async () => {
  const server = await fakeServer({ tls: serving });
  const tunnels: unknown[] = [];
  const proxy = http.createServer().on('connect', ({ url, headers }, socket) => {
    tunnels.push([url, headers['proxy-authorization']]);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    tunnel(socket, server);
  });
  const address = `127.0.0.1:${await listen(proxy)}`;
  vi.stubEnv('HTTPS_PROXY', `me:open-sesame@${address}`).stubEnv('NO_PROXY', 'other.test');
  onTestFinished(() => void vi.unstubAllEnvs());
  const cluster = { ...trusting, server: 'https://api.test:6443' };
  await clientFor(server.writeKubeconfig({ cluster })).handshake();
  await clientFor(server.writeKubeconfig({ cluster: { ...cluster, 'proxy-url': `http://${address}` } })).handshake();
  await clientFor(server.writeKubeconfig({ cluster: trusting })).handshake();
  expect(tunnels).toEqual([
    ['api.test:6443', `Basic ${base64('me:open-sesame')}`],
    ['api.test:6443', undefined],
  ]);
  expect(redact('open-sesame')).toBe('[redacted]');
});

describe('proxy-url', () => {
  test.each(['https', 'http'])(
    'tunnels to an %s server, where a dropped write is still seen as one',
    async (scheme) => {
      const server = await fakeServer(scheme === 'https' ? { tls: serving } : {});
      const tunnels: unknown[] = [];
      const proxy = http.createServer().on('connect', ({ url, headers }, socket) => {
        tunnels.push([url, headers['proxy-authorization']]);
        socket.write('HTTP/1.1 200 OK\r\n\r\n');
        tunnel(socket, server);
      });
      const cluster = { ...trusting, 'proxy-url': `http://me:sesame@127.0.0.1:${await listen(proxy)}` };
      const client = clientFor(server.writeKubeconfig({ cluster }));
      await client.handshake();
      expect(tunnels).toEqual([[new URL(server.url).host, `Basic ${base64('me:sesame')}`]]);
      server.failNext('drop', { when: ({ method }) => method === 'POST' });
      await expect(client.create(configMap('a'))).rejects.toMatchObject({ dropped: true });
    },
  );

  test('may be a SOCKS proxy', async () => {
    const server = await fakeServer({ tls: serving });
    let tunnels = 0;
    const proxy = net.createServer(async (socket) => {
      for (const reply of [
        [5, 0],
        [5, 0, 0, 1, 0, 0, 0, 0, 0, 0],
      ]) {
        await once(socket, 'data');
        socket.write(Buffer.from(reply));
      }
      tunnels++;
      tunnel(socket, server);
    });
    const cluster = { ...trusting, 'proxy-url': `socks5://127.0.0.1:${await listen(proxy)}` };
    await clientFor(server.writeKubeconfig({ cluster })).create(configMap('a'));
    expect(tunnels).toBe(2);
    const misnamed = server.writeKubeconfig({ cluster: { ...cluster, 'tls-server-name': 'other.test' } });
    await expect(clientFor(misnamed).text('/version')).rejects.toThrow('altnames');
  });
});

test('a connection closed during the TLS handshake is not a dropped write', async () => {
  const port = await listen(net.createServer((socket) => socket.once('data', () => socket.resetAndDestroy())));
  const client = clientFor((await fakeServer()).writeKubeconfig({ cluster: { server: `https://127.0.0.1:${port}` } }));
  const write = client.connection.text({ operation: 'write', method: 'POST', path: '/', body: {} });
  await expect(write).rejects.toMatchObject({ dropped: false, code: 'ECONNRESET' });
});

describe('the handshake gives one line with cause and remedy', () => {
  async function expectDiagnosis(kubeconfig: string, expected: RegExp, handshakeMs = 2_000): Promise<void> {
    const error = await clientFor(kubeconfig, { handshakeMs, loginMs: handshakeMs })
      .handshake()
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(EnvironmentError);
    expect(error.message).toMatch(expected);
    expect(error.message).not.toContain('\n');
  }

  test('for a server that is down', async () => {
    const server = await fakeServer();
    await server.goDown();
    await expectDiagnosis(server.kubeconfig, /cannot be reached: .*ECONNREFUSED.*Check that it is running/, 600);
  });

  test.each([
    ['stall', /is silent: no answer within .*VPN/],
    [401, /may have expired.*Log in again/],
    [403, /no permission/],
    [503, /is not ready/],
    [{ body: '<html>\nSign in' }, /does not answer as an API server/],
  ] as const)('for %j after /version', async (fault, expected) => {
    const { server } = await fakeCluster();
    server.failNext(fault, { times: Infinity, when: ({ path }) => path !== '/version' });
    await expectDiagnosis(server.kubeconfig, expected, fault === 'stall' ? 600 : 2_000);
  });

  test('for a certificate that is not trusted, is for another name, or is not accepted', async () => {
    const server = await fakeServer({ tls: serving });
    await expectDiagnosis(server.kubeconfig, /TLS handshake: self.signed certificate/);
    await expectDiagnosis(
      server.writeKubeconfig({ cluster: { ...trusting, 'tls-server-name': 'other.test' } }),
      /altnames/,
    );
    await clientFor(server.writeKubeconfig({ cluster: { 'insecure-skip-tls-verify': true } })).handshake();
    await expectDiagnosis((await fakeServer(mutualTls)).writeKubeconfig({ cluster: trusting }), /TLS handshake/);
  });

  test.each([
    ['printf "session\\nexpired" >&2; exit 3', /plugin "\.\/plugin" .* failed \(3\): session expired\. Log in again/],
    ['echo bare-token', /^(?!.*bare-token).*did not print an ExecCredential/],
    ['(while [ -e "$HERE/plugin" ]; do sleep 0.1; done); true', /did not finish in time/],
  ])('for a plugin that runs %s', async (script, expected) => {
    await expectDiagnosis(withPlugin(await secureServer(), script), expected, script.includes('sleep') ? 200 : 5_000);
  });

  test('for a plugin that is not installed', async () => {
    const exec = { command: './absent', installHint: 'Install it\nfirst' };
    await expectDiagnosis(
      (await secureServer()).writeKubeconfig({ user: { exec } }),
      /not installed \(Install it first\)/,
    );
  });
});
