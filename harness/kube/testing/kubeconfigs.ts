// Kubeconfigs as users have them, each with the headers that kubectl sends. The nightly tests ask kubectl again.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, afterEach, vi } from 'vitest';
import { fakeServer } from './fake-cluster.ts';

export const cwd = mkdtempSync(path.join(tmpdir(), 'kubeconfigs-'));
afterAll(() => rmSync(cwd, { recursive: true }));
afterEach(() => void vi.unstubAllEnvs());

export function write(name: string, content: string | Buffer): string {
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
export function config({ cluster = 'certificate-authority: root.crt', user = 'token: plain', more = '' } = {}): string {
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
const stalePlugin = 'exec: { apiVersion: client.authentication.k8s.io/v1beta1, command: ./absent }';
const plain = bearer('plain');

export const shapes: [string, Record<string, string>, object][] = [
  ['an intermediate authority', { main: config({ cluster: 'certificate-authority: middle.crt' }) }, plain],
  ["the server's own certificate", { main: config({ cluster: 'certificate-authority: leaf.crt' }) }, plain],
  ['a YAML 1.1 boolean', { main: config({ cluster: 'insecure-skip-tls-verify: yes' }) }, plain],
  ['a key twice', { main: config({ more: 'current-context: site' }) }, plain],
  ['a scheme in capitals', { main: config().replace('https', 'HTTPS') }, plain],
  ['nulls', { main: config({ user: 'token: plain, exec: null, as: null', more: 'preferences:' }) }, plain],
  ['a plugin left beside a token', { main: config({ user: `token: plain, ${stalePlugin}` }) }, plain],
  [
    'a plugin left beside a certificate',
    { main: config({ user: `client-certificate: leaf.crt, client-key: leaf.key, as: bob, ${stalePlugin}` }) },
    { 'impersonate-user': 'bob' },
  ],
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

export async function serve(files: Record<string, string>) {
  const server = await fakeServer({ tls });
  const written = Object.entries(files).map(([name, text]) =>
    write(name, text.replace('HOST', new URL(server.url).host)),
  );
  vi.stubEnv('KUBECONFIG', [path.join(cwd, 'absent'), ...written, ''].join(path.delimiter));
  return server;
}
