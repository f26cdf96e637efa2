import { checkServerIdentity, createSecureContext, type ConnectionOptions, type SecureContext } from 'node:tls';
import { urlToHttpOptions } from 'node:url';
import { EnvironmentError, InputError, messageOf } from '../../base/errors.ts';
import { registerSecret } from '../../base/redaction.ts';
import { excerpt } from '../errors.ts';
import { runExecPlugin } from './exec-plugin.ts';
import { pemOf, readNamedFile, type Context } from './kubeconfig.ts';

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
  readonly #context: Context;
  #held: Credential | undefined;
  #loading: Promise<Credential> | undefined;

  constructor(context: Context) {
    this.#context = context;
    const { user, cluster } = context;
    const proxyPassword = cluster.proxyUrl && new URL(cluster.proxyUrl).password;
    for (const secret of [user.token, user.password, user.keyData, proxyPassword]) {
      if (typeof secret === 'string') registerSecret(secret);
    }
  }

  async current(timeoutMs: number): Promise<Credential> {
    if (this.#held && Date.now() < this.#held.expiresAt - EXPIRY_MARGIN_MS) return this.#held;
    this.#loading ??= this.#load(timeoutMs).finally(() => (this.#loading = undefined));
    return this.#loading;
  }

  /** Forgets a credential that the server refused, and says whether there is a source of another. */
  discard(refused: Credential): boolean {
    const { exec, tokenFile, authProvider } = this.#context.user;
    if (this.#held === refused) this.#held = undefined;
    return Boolean(exec || tokenFile || authProvider);
  }

  async #load(timeoutMs: number): Promise<Credential> {
    const { user, cluster } = this.#context;
    const { token, cert, key, expiresAt } = await this.#identity(timeoutMs);
    const basic = user.username ? `${user.username}:${user.password ?? ''}` : undefined;
    for (const secret of [token, key, basic]) if (secret) registerSecret(secret);

    const headers: Credential['headers'] = {};
    if (token) headers.authorization = `Bearer ${token.trim()}`;
    else if (basic) headers.authorization = `Basic ${Buffer.from(basic).toString('base64')}`;
    if (user.impersonateUser) headers['impersonate-user'] = user.impersonateUser;
    if (user['as-groups']?.length) headers['impersonate-group'] = user['as-groups'];

    const tls: Credential['tls'] = {
      secureContext: this.#secureContext(cert, key),
      cert,
      rejectUnauthorized: !cluster.skipTLSVerify,
      ...(cluster.tlsServerName && { servername: cluster.tlsServerName }),
    };
    if (cluster.proxyUrl?.startsWith('socks')) {
      // Given an IP address, the SOCKS agent would check the certificate against "localhost".
      const host = cluster.tlsServerName ?? urlToHttpOptions(new URL(cluster.server)).hostname ?? '';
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
      cert: pemOf(context, user.certFile, user.certData),
      key: pemOf(context, user.keyFile, user.keyData),
    };
    if (user.tokenFile) {
      return { ...written, token: readNamedFile(context, user.tokenFile), expiresAt: Date.now() + REREAD_MS };
    }
    if (user.exec && !user.token) {
      const issued = await runExecPlugin(context, timeoutMs);
      return {
        token: issued.token ?? undefined,
        cert: issued.clientCertificateData || written.cert,
        key: issued.clientKeyData || written.key,
        expiresAt: Date.parse(issued.expirationTimestamp ?? '') || Infinity,
      };
    }
    if (user.authProvider) {
      return { ...written, token: await providedToken(context, timeoutMs), expiresAt: Date.now() + REREAD_MS };
    }
    return { ...written, expiresAt: Infinity };
  }

  /** Made once, because parsing the key is most of what a new connection costs. */
  #secureContext(cert: string | undefined, key: string | undefined): SecureContext {
    const { cluster, name, file } = this.#context;
    const ca = pemOf(this.#context, cluster.caFile, cluster.caData);
    try {
      return createSecureContext({ ca, cert, key });
    } catch (error) {
      throw new InputError(
        `The client certificate or key of context "${name}" in ${file} is unusable: ${messageOf(error)}`,
      );
    }
  }
}

/** The older `auth-provider` entries, such as oidc, are left to client-node, which keeps their tokens in the entry. */
async function providedToken({ name, cluster, user }: Context, timeoutMs: number): Promise<string | undefined> {
  const config = new (await import('@kubernetes/client-node')).KubeConfig();
  // Only the token is used, not the agent, which it refuses to make for http:// without skipTLSVerify.
  config.loadFromClusterAndUser(
    { name: cluster.name, server: cluster.server, skipTLSVerify: true },
    { name: user.name, token: user.token, authProvider: user.authProvider },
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
