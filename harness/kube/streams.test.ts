import { once } from 'node:events';
import https from 'node:https';
import net from 'node:net';
import { buffer, text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { WebSocket } from 'ws';
import { scrape } from './metrics.ts';
import { exec, portForward } from './streams.ts';
import { selfSigned } from './testing/certificates.ts';
import { failure } from './testing/fake-api-server.ts';
import { clientFor, fakeCluster, fakeServer } from './testing/fake-cluster.ts';

const pod = { namespace: 'test', pod: 'web' };
const send = (socket: WebSocket, channel: number, data: string | Buffer) =>
  socket.send(Buffer.concat([Buffer.of(channel), Buffer.from(data)]));

/** A kubelet starts each channel of a forward with the port's number. */
function announcePort(socket: WebSocket): void {
  for (const channel of [0, 1]) send(socket, channel, Buffer.of(80, 0));
}

describe('exec', () => {
  test.each([
    [{ status: 'Success' }, 0],
    [{ status: 'Failure', details: { causes: [{ reason: 'ExitCode', message: '7' }] } }, 7],
  ])('gives the output and the exit code, over TLS with a token', async (status, exitCode) => {
    const tls = selfSigned('api.test');
    const server = await fakeServer({ tls });
    server.acceptedTokens = ['exec-token'];
    server.onWebSocket = (socket, { query }) => {
      send(socket, 1, '');
      for (const byte of Buffer.from(query.getAll('command').join('|'))) send(socket, 1, Buffer.of(byte));
      send(socket, 2, 'warning');
      send(socket, 3, JSON.stringify(status));
    };
    const cluster = { 'certificate-authority-data': Buffer.from(tls.cert).toString('base64') };
    const client = clientFor(server.writeKubeconfig({ cluster, user: { token: 'exec-token' } }));
    expect(await exec(client, pod, ['echo', 'é &'])).toEqual({ exitCode, stdout: 'echo|é &', stderr: 'warning' });
  });

  test.each<[string, (socket: WebSocket) => void]>([
    ['closed before the command finished', (socket) => socket.close()],
    ['closed before the command finished', (socket) => send(socket, 3, '{not json')],
    ['did not finish within', () => undefined],
    ['no such file', (socket) => send(socket, 3, '{"status":"Failure","message":"no such file"}')],
  ])('invents no exit code: %s', async (cause, kubelet) => {
    const { server, client } = await fakeCluster();
    server.onWebSocket = kubelet;
    await expect(exec(client, pod, ['true'], { timeoutMs: 400 })).rejects.toThrow(cause);
  });

  test("gives the server's reason for a refusal", async () => {
    const { server, client } = await fakeCluster();
    server.failNext(failure(403, 'Forbidden', 'cannot create pods/exec'));
    await expect(exec(client, pod, ['true'])).rejects.toMatchObject({
      status: 403,
      serverMessage: 'cannot create pods/exec',
    });
  });
});

describe('portForward', () => {
  test('delivers all that the pod sent before it failed', async () => {
    const { server, client } = await fakeCluster();
    const lastWords = Buffer.alloc(2_000_000, 'alert');
    server.onWebSocket = (socket) => {
      announcePort(socket);
      socket.once('message', () => {
        send(socket, 0, lastWords);
        send(socket, 1, 'connection reset by peer');
      });
    };
    const forward = await portForward(client, pod, 80);
    const socket = net.connect(forward.port, '127.0.0.1');
    socket.write('hello');
    expect((await buffer(socket)).equals(lastWords)).toBe(true);
    expect(forward.failures).toEqual([expect.stringContaining('connection reset by peer')]);
  });

  test.each([404, 'drop', 'stall'] as const)('closes the socket when the stream gets %s', async (fault) => {
    const { server, client } = await fakeCluster({ readMs: 100 });
    server.failNext(fault);
    const forward = await portForward(client, pod, 80);
    const socket = net.connect(forward.port, '127.0.0.1');
    socket.write('hello');
    expect(await text(socket)).toBe('');
    expect(forward.failures).toHaveLength(1);
  });

  test('close ends the streams that are open', async () => {
    const { server, client } = await fakeCluster();
    const opened = new Promise<WebSocket>((resolve) => (server.onWebSocket = resolve));
    const forward = await portForward(client, pod, 80);
    const socket = net.connect(forward.port, '127.0.0.1').resume();
    const stream = await opened;
    const closed = Promise.all([once(stream, 'close'), once(socket, 'close')]);
    forward.close();
    await closed;
  });
});

test('scrape reads a TLS endpoint through a forward, and throws for anything but a 200', async () => {
  const { server, client } = await fakeCluster();
  await expect(scrape(client, pod, { port: 80, tls: false })).rejects.toThrow(/scrape \/metrics.*404/);

  const component = https.createServer(selfSigned('component.test'), ({ headers }, response) => {
    response.writeHead(headers.authorization === 'Bearer scraper' ? 200 : 403).end('up 1\n');
  });
  await once(component.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void component.close());
  server.onWebSocket = (socket) => {
    announcePort(socket);
    const inPod = net.connect((component.address() as net.AddressInfo).port, '127.0.0.1');
    inPod
      .on('data', (data) => send(socket, 0, data))
      .on('close', () => socket.close())
      .on('error', () => undefined);
    socket.on('message', (data: Buffer) => inPod.write(data.subarray(1))).on('close', () => inPod.destroy());
  };
  expect(await scrape(client, pod, { port: 80, tls: true, token: 'scraper' })).toBe('up 1\n');
  await expect(scrape(client, pod, { port: 80, tls: true })).rejects.toMatchObject({ status: 403 });
});
