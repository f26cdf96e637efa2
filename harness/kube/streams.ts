import { once } from 'node:events';
import net from 'node:net';
import { Writable } from 'node:stream';
import type { KubeConfig, V1Status } from '@kubernetes/client-node';
import { seconds } from '../base/durations.ts';
import { messageOf } from '../base/errors.ts';
import { Channels } from './channels.ts';
import type { KubeClient } from './client.ts';
import { ConnectionError } from './errors.ts';

/** Checks run short commands; this is for one that hangs, or a stream that stalls. */
const EXEC_MS = 60_000;
/** Far longer than any probe or scrape waits, so it only ends sockets that were forgotten or stalled. */
const FORWARD_IDLE_MS = 60_000;
/** Time for the local peer to read the pod's last bytes. Destroying the socket at once could discard them. */
const LINGER_MS = 5_000;

/** Exec and PortForward read a config only to open a WebSocket of their own, and here they are given one. */
const noConfig = {} as KubeConfig;

export interface PodAddress {
  namespace: string;
  pod: string;
}

export interface ExecResult {
  exitCode: number;
  stdout: string;
  stderr: string;
}

export interface Forward {
  /** On 127.0.0.1. */
  port: number;
  /** Why sockets were closed, where the forward failed or the kubelet reported an error. */
  failures: readonly string[];
  close(): void;
}

/** A command that ran gives its exit code. One that could not be run, or whose end was not seen, throws. */
export async function exec(
  client: KubeClient,
  { namespace, pod, container = '' }: PodAddress & { container?: string },
  command: string[],
  { timeoutMs = EXEC_MS }: { timeoutMs?: number } = {},
): Promise<ExecResult> {
  // The package's index would bring the whole generated API, which takes a second to load.
  const { Exec } = await import('@kubernetes/client-node/dist/exec.js');
  const operation = `run ${JSON.stringify(command)} in Pod "${namespace}/${pod}"`;
  const channels = new Channels(client.connection, operation);
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  let status: V1Status | undefined;
  let unfinished = 'the stream closed before the command finished';
  const deadline = setTimeout(() => {
    unfinished = `it did not finish within ${seconds(timeoutMs)}`;
    channels.terminate();
  }, timeoutMs);
  try {
    const [out, err] = [sink((data) => stdout.push(data)), sink((data) => stderr.push(data))];
    const executor = new Exec(noConfig, channels);
    await executor.exec(namespace, pod, container, command, out, err, null, false, (last) => (status = last));
    await channels.closed;
  } finally {
    clearTimeout(deadline);
  }
  if (!status) throw new ConnectionError(operation, unfinished);
  return {
    exitCode: exitCodeOf(operation, status),
    stdout: Buffer.concat(stdout).toString(),
    stderr: Buffer.concat(stderr).toString(),
  };
}

function exitCodeOf(operation: string, status: V1Status): number {
  if (status.status === 'Success') return 0;
  const exitCode = Number(status.details?.causes?.find(({ reason }) => reason === 'ExitCode')?.message);
  if (!Number.isInteger(exitCode)) throw new Error(`Could not ${operation}: ${status.message ?? 'no reason given'}`);
  return exitCode;
}

export async function portForward(client: KubeClient, { namespace, pod }: PodAddress, port: number): Promise<Forward> {
  const { PortForward } = await import('@kubernetes/client-node/dist/portforward.js');
  const operation = `forward port ${port} of Pod "${namespace}/${pod}"`;
  const failures: string[] = [];
  const sockets = new Set<net.Socket>();

  const carry = async (socket: net.Socket): Promise<void> => {
    const channels = new Channels(client.connection, operation);
    sockets.add(socket);
    socket.setTimeout(FORWARD_IDLE_MS, () => socket.destroy());
    socket.on('error', () => socket.destroy());
    socket.once('close', () => {
      sockets.delete(socket);
      channels.terminate();
    });
    const errors = sink((data) => {
      if (data.length === 0) return;
      failures.push(`Could not ${operation}: ${data.toString()}`);
      channels.terminate();
    });
    try {
      await new PortForward(noConfig, true, channels).portForward(namespace, pod, [port], socket, errors, socket);
      await channels.closed;
    } catch (error) {
      if (!socket.destroyed) failures.push(messageOf(error));
    }
    socket.resume().setTimeout(LINGER_MS).end();
  };

  const server = net.createServer({ noDelay: true }, (socket) => void carry(socket));
  server.on('error', (error) => failures.push(`Could not ${operation}: ${error.message}`));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = (): void => {
    forgetClient();
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  const forgetClient = client.connection.onClose(close);
  return { port: (server.address() as net.AddressInfo).port, failures, close };
}

function sink(take: (data: Buffer) => unknown): Writable {
  const stream = new Writable({
    write(data: Buffer, _encoding, done): void {
      take(data);
      done();
    },
  });
  // The only error is a write after the end, from a server that goes on past its final status.
  return stream.on('error', () => undefined);
}
