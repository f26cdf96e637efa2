import { text } from 'node:stream/consumers';
import { WebSocket, type ClientOptions } from 'ws';
import { messageOf } from '../base/errors.ts';
import type { Connection } from './connection.ts';
import { ConnectionError, refusal } from './errors.ts';

/** The newest protocol that kubelets speak for both exec and port-forward. */
const PROTOCOL = 'v4.channel.k8s.io';

type OnData = (channel: number, data: Buffer) => boolean;

/**
 * One WebSocket of numbered channels, for client-node's Exec and PortForward. Their own has no deadline, loses the
 * reason for a refusal, and would not share our credentials.
 */
export class Channels {
  /** Resolves, and never rejects, once the socket has delivered its last byte. */
  readonly closed: Promise<void>;
  readonly #connection: Connection;
  readonly #operation: string;
  #markClosed = (): void => undefined;
  #socket: WebSocket | undefined;
  #terminated = false;

  constructor(connection: Connection, operation: string) {
    this.#connection = connection;
    this.#operation = operation;
    this.closed = new Promise((resolve) => (this.#markClosed = resolve));
  }

  connect(path: string, _onText: unknown, onData: OnData | null): Promise<WebSocket> {
    return this.#connection.upgrade(path, (url, options) => this.#open(url, options as ClientOptions, onData));
  }

  terminate(): void {
    this.#terminated = true;
    this.#socket?.terminate();
  }

  #open(url: string, options: ClientOptions, onData: OnData | null): Promise<WebSocket> {
    return new Promise((resolve, reject) => {
      if (this.#terminated || this.#connection.closed) throw new ConnectionError(this.#operation, 'cancelled');
      const socket = (this.#socket = new WebSocket(url, PROTOCOL, { ...options, perMessageDeflate: false }));
      const fail = (error: Error): void => {
        clearTimeout(deadline);
        reject(error);
        socket.terminate();
      };
      const deadline = setTimeout(() => {
        fail(new ConnectionError(this.#operation, 'the stream did not open in time', { code: 'ETIMEDOUT' }));
      }, this.#connection.timings.readMs);
      const forgetConnection = this.#connection.onClose(() => socket.terminate());

      socket.once('close', forgetConnection);
      socket.once('open', () => {
        clearTimeout(deadline);
        socket.once('close', this.#markClosed);
        resolve(socket);
      });
      socket.once('unexpected-response', (_request, response) => {
        const refuse = (body: string): void => fail(refusal(this.#operation, response.statusCode ?? 0, body));
        text(response).then(refuse, () => refuse(''));
      });
      socket.on('error', (error: NodeJS.ErrnoException) => {
        fail(new ConnectionError(this.#operation, messageOf(error), { code: error.code }));
      });
      socket.on('message', (message: Buffer) => {
        const [channel] = message;
        try {
          if (channel !== undefined && onData?.(channel, message.subarray(1)) === false) socket.terminate();
        } catch {
          // The caller sees a stream that closed before its end, and reports that.
          socket.terminate();
        }
      });
    });
  }
}
