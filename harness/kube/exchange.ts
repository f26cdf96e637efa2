import http from 'node:http';
import https from 'node:https';
import type { Readable } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { createGunzip } from 'node:zlib';
import { seconds } from '../base/durations.ts';
import { ConnectionError, excerpt } from './errors.ts';

export interface Exchange {
  /** Completes "Could not ...". */
  operation: string;
  target: https.RequestOptions;
  body?: string;
  /** For the whole exchange, to the last byte of the answer. */
  timeoutMs: number;
  /** Starts `timeoutMs` again whenever a part of the answer arrives. */
  waitsWhileArriving?: boolean;
  signal?: AbortSignal;
  /** Takes the body of a 200 as it arrives. What it throws ends the exchange. */
  onText?: (text: string) => void;
}

export interface Answer {
  status: number;
  headers: http.IncomingHttpHeaders;
  body: string;
  /** How far the server's clock is ahead of ours, to the second, if the answer is dated. */
  aheadMs?: number;
}

/** One HTTP request and its answer, with no retries. */
export function exchange(options: Exchange): Promise<Answer> {
  const { operation, target, body, timeoutMs, waitsWhileArriving, signal, onText } = options;
  return new Promise((resolve, reject) => {
    const cancelled = (): ConnectionError => new ConnectionError(operation, 'cancelled', { code: 'ABORT_ERR' });
    if (signal?.aborted) throw cancelled();
    const request = (target.protocol === 'https:' ? https : http).request(target);
    let stage: 'connecting' | 'connected' | 'answering' | 'over' = 'connecting';
    let sent = false;

    const finish = (): void => {
      stage = 'over';
      clearTimeout(deadline);
      signal?.removeEventListener('abort', cancel);
    };
    const fail = (error: unknown): void => {
      if (stage === 'over') return;
      finish();
      request.destroy();
      reject(error);
    };
    const cancel = (): void => fail(cancelled());
    const deadline = setTimeout(() => {
      const cause = `no ${stage === 'answering' ? 'complete ' : ''}answer within ${seconds(timeoutMs)}`;
      fail(new ConnectionError(operation, cause, { code: 'ETIMEDOUT' }));
    }, timeoutMs);
    signal?.addEventListener('abort', cancel);

    request.once('socket', (socket) => {
      // A reused socket never counts as connected: the server may have closed it before the request was sent.
      if (request.reusedSocket) return;
      const connected = (): void => {
        if (stage === 'connecting') stage = 'connected';
      };
      if (socket instanceof TLSSocket) socket.once('secureConnect', connected);
      else if (socket.connecting) socket.once('connect', connected);
      else connected();
    });
    request.once('finish', () => (sent = true));
    request.on('error', ({ code, message }: NodeJS.ErrnoException) => {
      const dropped = stage === 'connected' && sent && (code === 'ECONNRESET' || code === 'EPIPE');
      const cause = dropped ? 'the server closed the connection without answering' : excerpt(message || `${code}`);
      fail(new ConnectionError(operation, cause, { dropped, code }));
    });
    request.once('response', (response) => {
      if (stage === 'over') return;
      stage = 'answering';
      const status = response.statusCode ?? 0;
      const aheadMs = Date.parse(response.headers.date ?? '') - Date.now() || undefined;
      let text = '';
      const content: Readable =
        response.headers['content-encoding'] === 'gzip' ? response.pipe(createGunzip()) : response;
      if (waitsWhileArriving) response.on('data', () => stage !== 'over' && deadline.refresh());
      content.setEncoding('utf8');
      content.on('data', (chunk: string) => {
        if (stage === 'over') return;
        try {
          if (onText && status === 200) onText(chunk);
          else text += chunk;
        } catch (error) {
          fail(error);
        }
      });
      for (const stream of new Set([response, content])) {
        stream.on('error', ({ code }: NodeJS.ErrnoException) => {
          fail(new ConnectionError(operation, 'the answer was cut short', { code }));
        });
      }
      content.once('end', () => {
        finish();
        resolve({ status, headers: response.headers, body: text, aheadMs });
      });
    });
    request.end(body);
  });
}
