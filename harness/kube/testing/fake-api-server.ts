import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { TLSSocket } from 'node:tls';
import { WebSocketServer, type WebSocket } from 'ws';
import { COMMON_KINDS, discoveryAt, type FakeKind } from './fake-kinds.ts';
import { answer, failure, isWithin, targetOf, type FakeRequest, type Reply, type Target } from './fake-rest.ts';
import { FakeStore, type StoreEvent } from './fake-store.ts';

export { failure, type FakeRequest };

/** 'drop' closes the connection without answering; 'stall' keeps it open and says nothing. */
export type Outcome = Reply | 'drop' | 'stall';

interface OpenWatch {
  response: http.ServerResponse;
  /** Stops sending, the end of the stream included. */
  silence(): void;
}

/** An API server on loopback, with a switch for each thing that can go wrong between a client and a real one. */
export class FakeApiServer {
  readonly store = new FakeStore();
  readonly requests: FakeRequest[] = [];
  /** Push to this to serve another kind. Of a group's versions, the last is the preferred one. */
  readonly kinds: FakeKind[] = [...COMMON_KINDS];
  /** For the files of a test; removed by `close`. */
  readonly directory = mkdtempSync(path.join(tmpdir(), 'fake-api-server-'));
  gitVersion = 'v1.34.0';
  /** When set, any other token gets a 401. */
  acceptedTokens: string[] | undefined;
  /** A real server reports an expired version either way, and the event is the usual one. */
  expiredAs: 'event' | 'status' = 'event';
  /** Plays the kubelet for exec and port-forward. Without it they get a 404. */
  onWebSocket: ((socket: WebSocket, request: FakeRequest) => void) | undefined;
  /** What every kubeconfig written from now on says of the cluster. */
  clusterSettings: object = {};
  url = '';
  kubeconfig = '';

  readonly #server: http.Server;
  readonly #interceptors = new Set<(request: FakeRequest) => Outcome | undefined>();
  readonly #watches = new Set<OpenWatch>();
  readonly #sockets = new Set<Socket>();
  readonly #connectionNumbers = new Map<Socket, number>();
  #port = 0;
  #kubeconfigs = 0;

  static async start({ tls }: { tls?: https.ServerOptions } = {}): Promise<FakeApiServer> {
    const server = new FakeApiServer(tls);
    await server.comeUp();
    server.url = `${tls ? 'https' : 'http'}://127.0.0.1:${server.#port}`;
    server.kubeconfig = server.writeKubeconfig();
    return server;
  }

  private constructor(tls?: https.ServerOptions) {
    this.#server = tls ? https.createServer(tls) : http.createServer();
    this.#server.on('connection', (socket) => {
      this.#sockets.add(socket);
      socket.once('close', () => this.#sockets.delete(socket));
    });
    this.#server.on('request', (incoming, response) => {
      text(incoming)
        .then((body) => this.#serve(this.#log(incoming, body), response))
        .catch((error) => send(response, failure(400, 'BadRequest', String(error))));
    });
    const webSockets = new WebSocketServer({ noServer: true });
    this.#server.on('upgrade', (incoming, socket, head) => {
      socket.on('error', () => socket.destroy());
      const request = this.#log(incoming, '');
      const outcome = this.#interference(request) ?? (this.onWebSocket ? undefined : failure(404, 'NotFound'));
      if (!outcome) webSockets.handleUpgrade(incoming, socket, head, (opened) => this.onWebSocket?.(opened, request));
      else if (outcome === 'drop') socket.destroy();
      else if (outcome !== 'stall') socket.end(`HTTP/1.1 ${outcome.status} No\r\n\r\n${JSON.stringify(outcome.body)}`);
    });
  }

  get openWatches(): number {
    return this.#watches.size;
  }

  /** Writes a kubeconfig with the one context "fake". The settings use kubeconfig's own keys. */
  writeKubeconfig({ cluster = {}, user = {} }: { cluster?: object; user?: object } = {}): string {
    const file = path.join(this.directory, `kubeconfig-${++this.#kubeconfigs}`);
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'fake',
      clusters: [{ name: 'fake', cluster: { server: this.url, ...this.clusterSettings, ...cluster } }],
      users: [{ name: 'fake', user }],
      contexts: [{ name: 'fake', context: { cluster: 'fake', user: 'fake' } }],
    };
    writeFileSync(file, JSON.stringify(config));
    return file;
  }

  /** Answers in the server's place whenever `decide` gives an outcome, until the returned function is called. */
  intercept(decide: (request: FakeRequest) => Outcome | undefined): () => void {
    this.#interceptors.add(decide);
    return () => this.#interceptors.delete(decide);
  }

  /** Gives the next matching requests a status, such as 429 or 503, or any other outcome. */
  failNext(outcome: Outcome | number, { times = 1, when = (_request: FakeRequest): boolean => true } = {}): () => void {
    return this.intercept((request) => {
      if (!when(request) || times-- <= 0) return undefined;
      return typeof outcome === 'number' ? failure(outcome, http.STATUS_CODES[outcome]!.replaceAll(' ', '')) : outcome;
    });
  }

  dropWatches(): void {
    for (const watch of this.#watches) {
      watch.silence();
      watch.response.destroy();
    }
  }

  /** Ends the open watches cleanly but early, as a server does when it shuts down. */
  endWatches(): void {
    for (const watch of this.#watches) watch.response.end();
    this.stallWatches();
  }

  /** The open watches go silent for good. New ones work; stall those with `failNext('stall', ...)`. */
  stallWatches(): void {
    for (const watch of this.#watches) watch.silence();
  }

  /** Makes changes that no watch will ever deliver: the open ones are dropped, and get a 410 when they resume. */
  loseHistory(changes: () => void): void {
    this.dropWatches();
    changes();
    this.store.compact();
  }

  /** Refuses connections until `comeUp`. */
  async goDown(): Promise<void> {
    this.stallWatches();
    const closed = new Promise((resolve) => this.#server.close(resolve));
    for (const socket of this.#sockets) socket.destroy();
    await closed;
  }

  async comeUp(): Promise<void> {
    await once(this.#server.listen(this.#port, '127.0.0.1'), 'listening');
    this.#port = (this.#server.address() as AddressInfo).port;
  }

  /** A restarted server has no history from before it started. */
  async restart(downMs = 50): Promise<void> {
    await this.goDown();
    await sleep(downMs);
    this.store.compact();
    await this.comeUp();
  }

  async close(): Promise<void> {
    await this.goDown();
    rmSync(this.directory, { recursive: true, force: true });
  }

  #log({ method = 'GET', url = '', headers, socket }: http.IncomingMessage, body: string): FakeRequest {
    const { pathname, searchParams } = new URL(url, this.url);
    if (!this.#connectionNumbers.has(socket)) this.#connectionNumbers.set(socket, this.#connectionNumbers.size);
    const request = {
      method,
      path: pathname,
      query: searchParams,
      headers,
      body: body ? JSON.parse(body) : undefined,
      watch: searchParams.get('watch') === 'true',
      connection: this.#connectionNumbers.get(socket)!,
      clientName: socket instanceof TLSSocket ? (socket.getPeerCertificate().subject?.CN as string) : undefined,
    };
    this.requests.push(request);
    return request;
  }

  #interference(request: FakeRequest): Outcome | undefined {
    if (this.acceptedTokens?.every((token) => request.headers.authorization !== `Bearer ${token}`)) {
      return failure(401, 'Unauthorized');
    }
    for (const decide of this.#interceptors) {
      const outcome = decide(request);
      if (outcome) return outcome;
    }
    return undefined;
  }

  #serve(request: FakeRequest, response: http.ServerResponse): void {
    const outcome = this.#interference(request);
    if (outcome === 'stall') return;
    if (outcome === 'drop') return void response.destroy();
    if (outcome) return send(response, outcome);
    const document =
      request.path === '/version' ? { gitVersion: this.gitVersion } : discoveryAt(request.path, this.kinds);
    if (document) return send(response, { body: document });
    const target = targetOf(request.path, this.kinds);
    if (!target) return send(response, failure(404, 'NotFound', 'the server could not find the requested resource'));
    if (request.watch) return this.#watch(target, request.query, response);
    send(response, answer(this.store, target, request));
  }

  #watch(target: Target, query: URLSearchParams, response: http.ServerResponse): void {
    const from = Number(query.get('resourceVersion'));
    if (from < this.store.compactedAt) {
      const expired = failure(410, 'Expired', `too old resource version: ${from}`);
      const event = { body: `${JSON.stringify({ type: 'ERROR', object: expired.body })}\n` };
      return send(response, this.expiredAs === 'status' ? expired : event);
    }
    const emit = (type: string, object: object) => response.write(`${JSON.stringify({ type, object })}\n`);
    const forward = ({ version, before, after }: StoreEvent): void => {
      const wasWithin = isWithin(before, target, query);
      if (isWithin(after, target, query)) emit(wasWithin ? 'MODIFIED' : 'ADDED', after);
      else if (wasWithin)
        emit('DELETED', { ...before, metadata: { ...before.metadata, resourceVersion: `${version}` } });
    };
    response.writeHead(200, { 'content-type': 'application/json' }).flushHeaders();
    for (const event of this.store.history) if (event.version > from) forward(event);

    const unsubscribe = this.store.subscribe(forward);
    // Fractions are allowed, for quick tests. Like a real server, this sends no bookmark on the shortest watches.
    const seconds = Number(query.get('timeoutSeconds') ?? 3600);
    const timer = setTimeout(() => {
      if (seconds > 1) emit('BOOKMARK', { kind: target.kind, metadata: { resourceVersion: `${this.store.version}` } });
      watch.silence();
      response.end();
    }, seconds * 1000);
    const watch: OpenWatch = {
      response,
      silence: () => {
        unsubscribe();
        clearTimeout(timer);
        this.#watches.delete(watch);
      },
    };
    this.#watches.add(watch);
    response.once('close', () => watch.silence());
  }
}

function send(response: http.ServerResponse, { status = 200, headers, body = '' }: Reply): void {
  if (response.headersSent) return void response.destroy();
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}
