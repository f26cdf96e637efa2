import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { bareMachine } from '../provision/testing/machine.ts';
import { Connection } from './connection.ts';
import { Pod } from './kinds.ts';
import { KubeReader } from './reader.ts';

async function namesFrom(answer, { bulk = true, readMs = 20_000 } = {}) {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://stand-in');
    if (pathname === '/api/v1') response.end('{"resources":[{"name":"pods","kind":"Pod","namespaced":true}]}');
    else void answer(response, searchParams.get('continue'), request.headers);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const kubeconfig = join(bareMachine().folder, 'kubeconfig');
  const clusters = [{ name: 'own', cluster: { server: `http://127.0.0.1:${server.address().port}` } }];
  writeFileSync(kubeconfig, JSON.stringify({ clusters, contexts: [{ name: 'own', context: { cluster: 'own' } }] }));
  const reader = new KubeReader(new Connection({ kubeconfig, context: 'own' }, { readMs, retryForMs: 0 }));
  onTestFinished(() => (reader.close(), void server.close()));
  return (await reader.snapshot({ kind: Pod }, { bulk })).items.map(({ metadata }) => metadata.name);
}

const page = (name: string, next?: string) =>
  JSON.stringify({ metadata: { continue: next }, items: [{ metadata: { name } }] });

test('only a bulk list goes on with the token that an expired one offers', async () => {
  const answer = (response, token) => {
    if (token === 'old') response.writeHead(410).end('{"reason":"Expired","metadata":{"continue":"new"}}');
    else response.end(token === 'new' ? page('b') : page('a', 'old'));
  };
  expect(await namesFrom(answer)).toEqual(['a', 'b']);
  await expect(namesFrom(answer, { bulk: false })).rejects.toThrow('410 Expired');
});

test('a bulk list is compressed, and is waited for as long as it keeps coming', async () => {
  const trickle = async (response, _token, headers) => {
    response.writeHead(200, { 'content-encoding': headers['accept-encoding'] });
    for (const byte of gzipSync(page('à'))) {
      response.write(Buffer.of(byte));
      await sleep(40);
    }
    response.end();
  };
  expect(await namesFrom(trickle, { readMs: 1500 })).toEqual(['à']);
  await expect(namesFrom((response) => response.write('{'), { readMs: 1500 })).rejects.toThrow('no complete answer');
});

test('a compressed answer that stops short is an error', async () => {
  const cut = (response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(page('a')).subarray(0, 30));
  await expect(namesFrom(cut)).rejects.toThrow('cut short');
});
