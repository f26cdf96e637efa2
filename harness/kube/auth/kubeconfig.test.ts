import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { namedAccess } from '../../provision/existing.ts';
import { KubeClient } from '../client.ts';
import { fakeServer } from '../testing/fake-cluster.ts';
import { loadContext } from './kubeconfig.ts';

const cwd = mkdtempSync(path.join(tmpdir(), 'kubeconfigs-'));
afterAll(() => rmSync(cwd, { recursive: true }));
afterEach(() => void vi.unstubAllEnvs());

function write(name: string, content: string | Buffer): string {
  mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
  writeFileSync(path.join(cwd, name), content, { mode: 0o700 });
  return path.join(cwd, name);
}

function issue(name: string, issuer?: string): { cert: string; key: string } {
  const signer = issuer ? `-CA ${issuer}.crt -CAkey ${issuer}.key` : '';
  const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=${name}
    -addext subjectAltName=IP:127.0.0.1 -keyout ${name}.key -out ${name}.crt ${signer}`;
  execFileSync('openssl', command.trim().split(/\s+/), { cwd, stdio: 'ignore' });
  const read = (suffix: string) => readFileSync(path.join(cwd, name + suffix), 'utf8');
  return { cert: read('.crt'), key: read('.key') };
}

issue('root');
issue('stranger');
const middle = issue('middle', 'root');
const leaf = issue('leaf', 'middle');
const tls = { key: leaf.key, cert: leaf.cert + middle.cert };
write('elsewhere/token', 'from-file');
write(
  'plugin',
  `#!/bin/sh
audience=$(echo "$KUBERNETES_EXEC_INFO" | sed 's/.*"audience":"\\([a-z]*\\)".*/\\1/')
echo '{"apiVersion":"client.authentication.k8s.io/v1beta1","kind":"ExecCredential","status":{"token":"'$audience'"}}'`,
);

/** The test puts its server's address for HOST. */
function config({ cluster = 'certificate-authority: root.crt', user = 'token: plain', more = '' } = {}): string {
  return `current-context: site
clusters:
- { name: site, cluster: { server: "https://HOST", ${cluster} } }
users:
- { name: site, user: { ${user} } }
contexts:
- { name: site, context: { cluster: site, user: site } }
${more}`;
}

const bearer = (token: string) => ({ authorization: `Bearer ${token}` });
const plain = bearer('plain');

const shapes: [string, Record<string, string>, object][] = [
  ['an intermediate authority', { main: config({ cluster: 'certificate-authority: middle.crt' }) }, plain],
  ["the server's own certificate", { main: config({ cluster: 'certificate-authority: leaf.crt' }) }, plain],
  ['a YAML 1.1 boolean', { main: config({ cluster: 'insecure-skip-tls-verify: yes' }) }, plain],
  ['a key twice', { main: config({ more: 'current-context: site' }) }, plain],
  ['a scheme in capitals', { main: config().replace('https', 'HTTPS') }, plain],
  ['nulls', { main: config({ user: 'token: plain, exec: null, as: null', more: 'preferences:' }) }, plain],
  ['a token for a missing file', { main: config({ user: 'token: plain, tokenFile: absent' }) }, plain],
  [
    'stale entries',
    {
      main: config({ more: '- { name: a, context: { cluster: "" } }\n- { name: b }' })
        .replace('clusters:', 'clusters:\n- { name: old, cluster: { server: "" } }')
        .replace('users:', 'users:\n- { user: {} }\n- { name: old, user: { token-file: absent } }'),
    },
    plain,
  ],
  [
    'impersonation',
    {
      main: config({ user: 'token: plain, as: bob, as-uid: "7", as-groups: [a, b], as-user-extra: { a.test/b: [c] }' }),
    },
    {
      'impersonate-user': 'bob',
      'impersonate-uid': '7',
      'impersonate-group': 'a, b',
      'impersonate-extra-a.test%2fb': 'c',
    },
  ],
  [
    "a plugin's settings on the cluster",
    {
      main: config({
        cluster: `certificate-authority: root.crt,
extensions: [{ name: client.authentication.k8s.io/exec, extension: { audience: shop } }]`,
        user: `exec: { apiVersion: client.authentication.k8s.io/v1beta1, command: ./plugin,
args: null, env: null, provideClusterInfo: true }`,
      }),
    },
    bearer('shop'),
  ],
  [
    'several files, of which the first wins and each has its own folder',
    {
      empty: '',
      'elsewhere/users': 'clusters: null\nusers: [{ name: site, user: { tokenFile: token } }]',
      main: config(),
    },
    bearer('from-file'),
  ],
];

async function serve(files: Record<string, string>) {
  const server = await fakeServer({ tls });
  const written = Object.entries(files).map(([name, text]) =>
    write(name, text.replace('HOST', new URL(server.url).host)),
  );
  vi.stubEnv('KUBECONFIG', [path.join(cwd, 'absent'), ...written, ''].join(path.delimiter));
  return server;
}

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

test.skipIf(!which.sync('kubectl', { nothrow: true })).each(shapes)(
  'kubectl agrees on %s',
  async (_name, files, headers) => {
    const server = await serve(files);
    await promisify(execFile)('kubectl', [
      '--cache-dir',
      path.join(cwd, 'cache'),
      '--context',
      'site',
      'get',
      '--raw',
      '/api',
    ]);
    expect(server.requests.at(-1)).toMatchObject({ path: '/api', headers });
  },
);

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
  ['main:1:9: Block scalar header includes extra characters.', 'token: |canary'],
  ['has the server "https://…@HOST"', config().replace('HOST', 'ci:a/canary@HOST')],
  ['has the server "ftp://…@HOST"', config().replace('https://', 'ftp://ci:canary@')],
  ['has a proxy-url that is not', config({ cluster: 'proxy-url: "http://me:a/canary@proxy.test"' })],
  ['names no cluster', config().replace('cluster: site, ', '')],
  ['names the user "gone"', config().replace('user: site', 'user: gone')],
])('refuses with: %s', (message, text) => {
  expect(() => load(text)).toThrow(message);
  expect(() => load(text)).not.toThrow('canary');
});
