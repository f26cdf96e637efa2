import { once } from 'node:events';
import { createServer, request } from 'node:https';
import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { connect } from 'node:tls';
import { onTestFinished } from 'vitest';
import { load } from 'js-yaml';
import type { KeptCluster } from './kept-cluster.ts';

/** Stands on loopback in front of the API server, and notes each request. Tokens pass through it. */
export async function loggingProxy(cluster: KeptCluster) {
  const { port, hostname: host } = new URL(cluster.client.server);
  const { user } = load(readFileSync(cluster.target.access.kubeconfig, 'utf8')).users[0];
  // Any certificate will do, since the client is told not to check it.
  const [cert, key] = ['client-certificate-data', 'client-key-data'].map((name) => Buffer.from(user[name], 'base64'));
  const upstream = { host, port: Number(port), rejectUnauthorized: false };
  const requests: { method: string; url: URL }[] = [];

  const server = createServer({ cert, key }, (incoming, response) => {
    const { method, url: path, headers } = incoming;
    requests.push({ method, url: new URL(path, 'https://proxy') });
    const outgoing = request({ ...upstream, method, path, headers }, (answer) => {
      response.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.pipe(response);
    });
    incoming.pipe(outgoing.on('error', () => response.destroy()));
    response.on('close', () => response.writableFinished || outgoing.destroy());
  });
  server.on('upgrade', ({ url, headers }, socket) => {
    const tunnel = connect(upstream).on('error', () => socket.destroy());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
    tunnel.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    socket
      .on('error', () => tunnel.destroy())
      .pipe(tunnel)
      .pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server: `https://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
