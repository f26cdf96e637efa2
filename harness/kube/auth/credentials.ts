import { unescape } from 'node:querystring';
import { checkServerIdentity, createSecureContext, type ConnectionOptions, type SecureContext } from 'node:tls';
import { urlToHttpOptions } from 'node:url';
import { InputError, messageOf } from '../../base/errors.ts';
import { registerSecret } from '../../base/redaction.ts';
import { authorityOf, type Context } from './kubeconfig.ts';
import { isRenewable, type LogIn, type Login } from './login.ts';

/** A credential this close to its end could expire on the way to the server. */
const EXPIRY_MARGIN_MS = 2_000;

/** What one request presents to the server. */
export interface Credential {
  login: Login;
  headers: Record<string, string | string[]>;
  /** `cert` is there beside the context because the agent pools sockets and TLS sessions by it. */
  tls: Pick<ConnectionOptions, 'secureContext' | 'cert' | 'servername' | 'rejectUnauthorized' | 'checkServerIdentity'>;
}

/** Holds one login at a time, for all the requests of a connection. */
export class Credentials {
  /** The time spent getting credentials, which is a person's and counts against no deadline. */
  waitedMs = 0;
  /** Whether there is a source of another, should the server refuse one. */
  readonly renewable: boolean;
  readonly #context: Context;
  readonly #logIn: LogIn;
  #held: Credential | undefined;
  #loading: Promise<Credential> | undefined;

  constructor(context: Context, logIn: LogIn) {
    this.#context = context;
    this.#logIn = logIn;
    const { user, proxy } = context;
    this.renewable = isRenewable(user);
    const proxyPassword = proxy && unescape(new URL(proxy).password);
    for (const secret of [user.token, user.password, user['client-key-data'], proxyPassword]) {
      if (secret) registerSecret(secret);
    }
  }

  /** `spent` is the serial number of a login that the server has refused. */
  async current(spent?: number): Promise<Credential> {
    const held = this.#held;
    const isFresh = Date.now() < (held?.login.expiresAt ?? Infinity) - EXPIRY_MARGIN_MS;
    if (held && isFresh && held.login.serial !== spent && !this.#loading) return held;
    const started = performance.now();
    this.#loading ??= this.#logIn(held?.login.serial)
      .then((login) => (this.#held = presented(this.#context, login)))
      .finally(() => {
        this.#loading = undefined;
        this.waitedMs += performance.now() - started;
      });
    return this.#loading;
  }
}

function presented(context: Context, login: Login): Credential {
  const { user, cluster, proxy } = context;
  const { token, cert, key } = login;
  const basic = user.username ? `${user.username}:${user.password ?? ''}` : undefined;
  for (const secret of [token, key, basic]) if (secret) registerSecret(secret);

  const headers = impersonation(user);
  if (token) headers.authorization = `Bearer ${token.trim()}`;
  else if (basic) headers.authorization = `Basic ${Buffer.from(basic).toString('base64')}`;

  const tls: Credential['tls'] = {
    secureContext: secureContextOf(context, login),
    cert,
    rejectUnauthorized: !cluster['insecure-skip-tls-verify'],
    ...(cluster['tls-server-name'] && { servername: cluster['tls-server-name'] }),
  };
  if (proxy?.startsWith('socks')) {
    // Given an IP address, the SOCKS agent would check the certificate against "localhost".
    const host = cluster['tls-server-name'] || urlToHttpOptions(new URL(cluster.server)).hostname || '';
    tls.checkServerIdentity = (_host, certificate): Error | undefined => checkServerIdentity(host, certificate);
  }
  return { login, headers, tls };
}

/** Made once, because parsing the key is most of what a new connection costs. */
function secureContextOf({ cluster, name, user }: Context, { cert, key }: Login): SecureContext {
  const ca = authorityOf(cluster);
  try {
    // Go trusts whatever certificate it is given, where OpenSSL would insist on a root.
    return createSecureContext({ ca, cert, key, allowPartialTrustChain: true });
  } catch (error) {
    throw new InputError(
      `The client certificate or key of context "${name}" in ${user.file} is unusable: ${messageOf(error)}`,
    );
  }
}

function impersonation(user: Context['user']): Credential['headers'] {
  const extras = Object.entries(user['as-user-extra'] ?? {});
  const headers = [
    ['impersonate-user', user.as],
    ['impersonate-uid', user['as-uid']],
    ['impersonate-group', user['as-groups']],
    ...extras.map(([key, values]) => [`impersonate-extra-${encodeURIComponent(key)}`, values] as const),
  ] as const;
  return Object.fromEntries(headers.flatMap(([header, value]) => (value?.length ? [[header, value]] : [])));
}
