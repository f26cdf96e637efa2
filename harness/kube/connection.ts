import http from 'node:http';
import https from 'node:https';
import { urlToHttpOptions } from 'node:url';
import { HttpProxyAgent, HttpsProxyAgent } from 'hpagent';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { Credentials, type Credential } from './auth/credentials.ts';
import { loadContext, type ClusterAccess, type Context } from './auth/kubeconfig.ts';
import { logIn, type LogIn } from './auth/login.ts';
import { backoffMs, pause } from './backoff.ts';
import { ConnectionError, excerpt, isStatus, isTlsFailure, refusal } from './errors.ts';
import { exchange, type Answer } from './exchange.ts';
import { isScrutinised, noteWarnings } from './scrutiny.ts';

export type { ClusterAccess };

const CONNECTION_TIMINGS = {
  /** Short enough that a read on a dead socket is tried again within `retryForMs`. */
  readMs: 20_000,
  /** Just past the 34 s after which the API server gives up on a write, so that its own answer arrives. */
  writeMs: 40_000,
  /** Long enough to ride out a restart of the API server. */
  retryForMs: 30_000,
  /** Most failures that pass at all have passed by then. */
  firstPauseMs: 100,
  /** Leaves a second of the ten within which a user learns that the cluster cannot be used. */
  handshakeMs: 9_000,
  /** For a credential plugin, which may be waiting for a person to log in with a browser and a second factor. */
  loginMs: 300_000,
};
export type ConnectionTimings = typeof CONNECTION_TIMINGS;

/** Well under the idle limit of any load balancer, some of which forget a connection without closing it. */
const FREE_SOCKET_MS = 10_000;

/** A write cannot be repeated, so it takes only a socket that answered too recently to have gone stale. */
const WARM_SOCKET_MS = 1000;

export interface RequestOptions {
  /** Completes "Could not ...". */
  operation: string;
  path: string;
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  contentType?: string;
  accept?: string;
  /** A user to impersonate, and a group of theirs. */
  as?: string;
  asGroup?: string;
  /** The deadline of each attempt. */
  timeoutMs?: number;
  /** The deadline of all attempts together. */
  totalMs?: number;
  retryForMs?: number;
  /** For a long answer on what may be a slow link: it is asked for compressed, and waited for while it keeps coming. */
  bulk?: boolean;
  /** Only on a connection of its own can a request be known to have been dropped. */
  freshConnection?: boolean;
  signal?: AbortSignal;
  /** Takes the answer as it arrives. Use it with `retryForMs: 0`, as a retry would deliver text twice. */
  onText?: (text: string) => void;
}

/** Authenticated HTTP to one API server, with deadlines and the retries that are safe. */
export class Connection {
  readonly server: string;
  readonly context: string;
  readonly timings: ConnectionTimings;
  /** The proxy's address, without its password. */
  readonly proxy: string | undefined;
  readonly withholdsCredentials: boolean;
  readonly inCluster: boolean;
  showPrompt = (prompt: string): unknown => process.stderr.write(prompt);
  /** How far the server's clock was ahead of ours when it last answered. */
  aheadMs = 0;
  readonly #url: URL;
  readonly #credentials: Credentials;
  readonly #pooled: http.Agent;
  readonly #warm: http.Agent;
  readonly #unpooled: http.Agent;
  readonly #onClose = new Set<() => void>();
  readonly #closing = new AbortController();

  /** With `borrowLogin`, another connection does the logging in. */
  constructor(access: ClusterAccess, timings: Partial<ConnectionTimings> = {}, borrowLogin?: LogIn) {
    const context = loadContext(access);
    this.server = context.cluster.server;
    this.context = context.name;
    this.timings = { ...CONNECTION_TIMINGS, ...timings };
    this.proxy = context.proxy && new URL(context.proxy).host;
    this.withholdsCredentials = context.withholdsCredentials;
    this.inCluster = access.inCluster === true;
    this.#url = new URL(this.server);
    const plugin = {
      timeoutMs: this.timings.loginMs,
      signal: this.#closing.signal,
      showPrompt: (prompt: string): unknown => this.showPrompt(prompt),
    };
    this.#credentials = new Credentials(context, borrowLogin ?? ((spent) => logIn(context, plugin, spent)));
    this.#pooled = agentFor(context, { keepAlive: true, timeout: FREE_SOCKET_MS });
    this.#unpooled = agentFor(context, { keepAlive: false });
    // Through a proxy, the same time would also limit the opening of a tunnel.
    this.#warm = context.proxy ? this.#unpooled : agentFor(context, { keepAlive: true, timeout: WARM_SOCKET_MS });
  }

  get closed(): boolean {
    return this.#closing.signal.aborted;
  }

  readonly lendLogin: LogIn = async (spent) => (await this.#credentials.current(spent)).login;

  /** The clock for deadlines. Time spent logging in is left out. */
  now(): number {
    return performance.now() - this.#credentials.waitedMs;
  }

  /** Ends everything in flight, and refuses anything new. */
  close(): void {
    this.#closing.abort();
    for (const listener of this.#onClose) listener();
    for (const agent of [this.#pooled, this.#warm, this.#unpooled]) agent.destroy();
  }

  onClose(listener: () => void): () => void {
    this.#onClose.add(listener);
    return () => this.#onClose.delete(listener);
  }

  async json<T>(options: RequestOptions): Promise<T> {
    const body = await this.text({ accept: 'application/json', ...options });
    try {
      return JSON.parse(body) as T;
    } catch {
      throw new ConnectionError(options.operation, `the answer is not JSON: ${excerpt(body)}`);
    }
  }

  async text(options: RequestOptions): Promise<string> {
    const controller = new AbortController();
    const cancel = (): void => controller.abort();
    if (this.closed || options.signal?.aborted) cancel();
    const forget = this.onClose(cancel);
    options.signal?.addEventListener('abort', cancel);
    try {
      return await this.#withRetries(options, controller.signal);
    } finally {
      forget();
      options.signal?.removeEventListener('abort', cancel);
    }
  }

  /** Calls `open` with what a WebSocket needs to reach a path, and once more if that credential is refused. */
  async upgrade<T>(
    path: string,
    open: (url: string, options: Credential['tls'] & Pick<Credential, 'headers'> & { agent: http.Agent }) => Promise<T>,
  ): Promise<T> {
    const url = this.server.replace(/^http/, 'ws') + path;
    for (let spent: number | undefined; ;) {
      const credential = await this.#credentials.current(spent);
      try {
        return await open(url, { ...credential.tls, headers: credential.headers, agent: this.#unpooled });
      } catch (error) {
        if (spent || !isStatus(error, 401) || !this.#credentials.renewable) throw error;
        spent = credential.login.serial;
      }
    }
  }

  async #withRetries(options: RequestOptions, signal: AbortSignal): Promise<string> {
    const isRead = (options.method ?? 'GET') === 'GET';
    const started = this.now();
    const totalMs = options.totalMs ?? Infinity;
    const retryForMs = Math.min(options.retryForMs ?? this.timings.retryForMs, totalMs);
    const attemptMs = options.timeoutMs ?? (isRead ? this.timings.readMs : this.timings.writeMs);
    const timeLeft = (): number => Math.max(1, Math.ceil(Math.min(attemptMs, started + totalMs - this.now())));
    let agent = isRead ? this.#pooled : this.#warm;
    if (options.freshConnection || (!isRead && isScrutinised())) agent = this.#unpooled;
    let spent: number | undefined;

    for (let failures = 0; ; failures++) {
      const credential = await this.#credential(options.operation, spent, signal);
      let pauseMs = backoffMs(this.timings.firstPauseMs, failures);
      let failure: Error;
      const answer = await this.#send(options, credential, agent, timeLeft(), signal).catch((error: unknown) => {
        if (isRead && error instanceof ConnectionError && !isTlsFailure(error) && !signal.aborted) return error;
        throw error;
      });
      if (answer instanceof ConnectionError) {
        failure = answer;
        agent = this.#unpooled;
      } else {
        noteWarnings(answer.headers.warning);
        if (answer.status >= 200 && answer.status < 300) return answer.body;
        if (answer.status === 401 && !spent && this.#credentials.renewable) {
          spent = credential.login.serial;
          continue;
        }
        const retryAfterMs = Number(answer.headers['retry-after']) * 1000 || 0;
        failure = Object.assign(refusal(options.operation, answer.status, answer.body), { retryAfterMs });
        if (!isThrottled(answer) && !(isRead && answer.status >= 500)) throw failure;
        pauseMs = Math.max(pauseMs, retryAfterMs);
      }
      if (this.now() + pauseMs >= started + retryForMs) throw failure;
      await pause(pauseMs, signal);
    }
  }

  /** A login can take minutes, so a request that is cancelled does not wait for its end. */
  #credential(operation: string, spent: number | undefined, signal: AbortSignal): Promise<Credential> {
    return new Promise((resolve, reject) => {
      const cancel = (): void => reject(new ConnectionError(operation, 'cancelled', { code: 'ABORT_ERR' }));
      if (signal.aborted) return cancel();
      signal.addEventListener('abort', cancel);
      this.#credentials
        .current(spent)
        .finally(() => signal.removeEventListener('abort', cancel))
        .then(resolve, reject);
    });
  }

  async #send(
    options: RequestOptions,
    credential: Credential,
    agent: http.Agent,
    timeoutMs: number,
    signal: AbortSignal,
  ): Promise<Answer> {
    const body = options.body === undefined ? undefined : jsonOf(options.body);
    const { protocol, hostname, port } = urlToHttpOptions(this.#url);
    const target: https.RequestOptions = {
      ...credential.tls,
      protocol,
      hostname,
      port,
      method: options.method ?? 'GET',
      // Some gateways serve a cluster under a path.
      path: this.#url.pathname.replace(/\/$/, '') + options.path + queryString(options.query),
      agent,
      headers: {
        ...credential.headers,
        'user-agent': 'kube-relapse',
        accept: options.accept ?? '*/*',
        ...(options.bulk && { 'accept-encoding': 'gzip' }),
        ...(options.asGroup && { 'impersonate-group': options.asGroup }),
        ...(options.as && { 'impersonate-user': options.as }),
        ...(body !== undefined && {
          'content-type': options.contentType ?? 'application/json',
          'content-length': Buffer.byteLength(body),
        }),
      },
    };
    const { operation, bulk, onText } = options;
    const answer = await exchange({ operation, target, body, timeoutMs, waitsWhileArriving: bulk, signal, onText });
    this.aheadMs = answer.aheadMs ?? this.aheadMs;
    return answer;
  }
}

/** An eviction that a disruption budget forbids is also a 429, but it is an answer and not a request to wait. */
function isThrottled({ status, body }: Answer): boolean {
  return status === 429 && !body.includes('"DisruptionBudget"');
}

/** The server reads an apply patch as YAML, which would refuse these characters or take them for line breaks. */
function jsonOf(body: unknown): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(body).replace(/[\x7f-\x9f\u2028\u2029\ufffe\uffff]/g, escaped);
}

function queryString(query: RequestOptions['query'] = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const text = new URLSearchParams(given.map(([key, value]): [string, string] => [key, String(value)])).toString();
  return text && `?${text}`;
}

function agentFor({ cluster, proxy }: Context, options: http.AgentOptions): http.Agent {
  const secure = cluster.server.startsWith('https:');
  if (!proxy) return secure ? new https.Agent(options) : new http.Agent(options);
  // kubectl leaves the server's name for a SOCKS proxy to resolve, which this library calls socks5h.
  if (proxy.startsWith('socks')) return new SocksProxyAgent(proxy.replace(/^socks5:/, 'socks5h:'), options);
  // Without a timeout, a tunnel that the proxy never confirms would outlive its request.
  const tunnelled = { timeout: FREE_SOCKET_MS, ...options, proxy };
  return secure ? new HttpsProxyAgent(tunnelled) : new HttpProxyAgent(tunnelled);
}
