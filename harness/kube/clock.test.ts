import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { clientFor, fakeServer } from './testing/fake-cluster.ts';

test("now() goes by the cluster's clock, however wrong this machine's is", async () => {
  const theirs = Date.now() + 2 * 3_600_000;
  const ahead = createServer((_, reply) => reply.setHeader('date', new Date(theirs).toUTCString()).end('ok'));
  await once(ahead.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void ahead.close());
  const server = await fakeServer();
  server.clusterSettings = { server: `http://127.0.0.1:${(ahead.address() as AddressInfo).port}` };
  const client = clientFor(server.writeKubeconfig());

  await client.text('/readyz');

  expect(Math.abs(client.now() - theirs)).toBeLessThan(60_000);
});
