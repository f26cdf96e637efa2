import { unescape } from 'node:querystring';
import { checkServerIdentity, createSecureContext, type ConnectionOptions, type SecureContext } from 'node:tls';
import { urlToHttpOptions } from 'node:url';
import { EnvironmentError, InputError, messageOf } from '../../base/errors.ts';
import { registerSecret } from '../../base/redaction.ts';
import { excerpt } from '../errors.ts';
import { runExecPlugin, type Login } from './exec-plugin.ts';
import { authorityOf, pemOf, readNamedFile, type Context } from './kubeconfig.ts';

/** How often client-go looks at a token file again; also used for auth providers, which keep their own cache. */
const REREAD_MS = 60_000;
/** A credential this close to its end could expire on the way to the server. */
const EXPIRY_MARGIN_MS = 2_000;

/** What one request presents to the server. */
export interface Credential {
  headers: Record<string, string | string[]>;
  /** `cert` is there beside the context because the agent pools sockets and TLS sessions by it. */
  tls: Pick<ConnectionOptions, 'secureContext' | 'cert' | 'servername' | 'rejectUnauthorized' | 'checkServerIdentity'>;
  expiresAt: number;
}

interface Identity {
  token?: string;
  cert?: string;
  key?: string;
  expiresAt: number;
}

/**
 * client-node's KubeConfig cannot be told that a credential was refused, parses the key for every connection, and
 * cannot be imported without the whole generated API.
 */
export class Credentials {
  /** The time spent getting credentials, which is a person's and counts against no deadline. */
  waitedMs = 0;
  readonly #context: Context;
  readonly #login: Login;
  #held: Credential | undefined;
  #loading: Promise<Credential> | undefined;

  constructor(context: Context, login: Login) {
    this.#context = context;
    this.#login = login;
    const { user, proxy } = context;
    const proxyPassword = proxy && unescape(new URL(proxy).password);
    for (const secret of [user.token, user.password, user['client-key-data'], proxyPassword]) {
      if (secret) registerSecret(secret);
    }
  }

  async current(timeoutMs: number): Promise<Credential> {
    if (this.#held && Date.now() < this.#held.expiresAt - EXPIRY_MARGIN_MS) return this.#held;
    const started = performance.now();
    this.#loading ??= this.#load(timeoutMs).finally(() => {
      this.#loading = undefined;
      this.waitedMs += performance.now() - started;
    });
    return this.#loading;
  }

  /** Forgets a credential that the server refused, and says whether there is a source of another. */
  discard(refused: Credential): boolean {
    const { exec, tokenFile, 'auth-provider': authProvider } = this.#context.user;
    if (this.#held === refused) this.#held = undefined;
    return Boolean(exec || tokenFile || authProvider);
  }

  async #load(timeoutMs: number): Promise<Credential> {
    const { user, cluster, proxy } = this.#context;
    const { token, cert, key, expiresAt } = await this.#identity(timeoutMs);
    const basic = user.username ? `${user.username}:${user.password ?? ''}` : undefined;
    for (const secret of [token, key, basic]) if (secret) registerSecret(secret);

    const headers: Credential['headers'] = {};
    if (token) headers.authorization = `Bearer ${token.trim()}`;
    else if (basic) headers.authorization = `Basic ${Buffer.from(basic).toString('base64')}`;
    Object.assign(headers, impersonation(user));

    const tls: Credential['tls'] = {
      secureContext: this.#secureContext(cert, key),
      cert,
      rejectUnauthorized: !cluster['insecure-skip-tls-verify'],
      ...(cluster['tls-server-name'] && { servername: cluster['tls-server-name'] }),
    };
    if (proxy?.startsWith('socks')) {
      // Given an IP address, the SOCKS agent would check the certificate against "localhost".
      const host = cluster['tls-server-name'] || urlToHttpOptions(new URL(cluster.server)).hostname || '';
      tls.checkServerIdentity = (_host, certificate): Error | undefined => checkServerIdentity(host, certificate);
    }
    this.#held = { headers, tls, expiresAt };
    return this.#held;
  }

  async #identity(timeoutMs: number): Promise<Identity> {
    const context = this.#context;
    const { user } = context;
    const written = {
      token: user.token,
      cert: pemOf(user.file, user['client-certificate'], user['client-certificate-data']),
      key: pemOf(user.file, user['client-key'], user['client-key-data']),
    };
    if (user.tokenFile) return { ...written, token: tokenIn(user, user.tokenFile), expiresAt: Date.now() + REREAD_MS };
    if (user.exec && !user.token) {
      const issued = await runExecPlugin(context, user.exec, this.#login);
      return {
        token: issued.token ?? undefined,
        cert: issued.clientCertificateData || written.cert,
        key: issued.clientKeyData || written.key,
        expiresAt: Date.parse(issued.expirationTimestamp ?? '') || Infinity,
      };
    }
    if (user['auth-provider']) {
      return { ...written, token: await providedToken(context, timeoutMs), expiresAt: Date.now() + REREAD_MS };
    }
    return { ...written, expiresAt: Infinity };
  }

  /** Made once, because parsing the key is most of what a new connection costs. */
  #secureContext(cert: string | undefined, key: string | undefined): SecureContext {
    const { cluster, name, user } = this.#context;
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
}

/** As in kubectl, a token that is written beside a file stands in while the file cannot be read. */
function tokenIn(user: Context['user'], tokenFile: string): string {
  try {
    return readNamedFile(user.file, tokenFile);
  } catch (error) {
    if (user.token) return user.token;
    throw error;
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

/** The older `auth-provider` entries, such as oidc, are left to client-node, which keeps their tokens in the entry. */
async function providedToken({ name, cluster, user }: Context, timeoutMs: number): Promise<string | undefined> {
  const config = new (await import('#bundled/client-node-config')).KubeConfig();
  // Only the token is used, not the agent, which it refuses to make for http:// without skipTLSVerify.
  config.loadFromClusterAndUser(
    { name, server: cluster.server, skipTLSVerify: true },
    { name, token: user.token, authProvider: user['auth-provider'] },
  );
  const headers: Record<string, string> = {};
  await new Promise<void>((resolve, reject) => {
    setTimeout(() => reject(new Error('it did not answer in time')), timeoutMs).unref();
    config.applyToHTTPSOptions({ headers }).then(resolve, reject);
  }).catch((error: unknown) => {
    // JSON.parse quotes its input, which may be a bare token.
    const cause = error instanceof SyntaxError ? 'what it gave is malformed' : excerpt(messageOf(error));
    throw new EnvironmentError(`The auth-provider of context "${name}" failed: ${cause}. Log in again.`);
  });
  return headers.Authorization?.replace(/^Bearer /, '');
}
