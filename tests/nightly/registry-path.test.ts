// What a machine with a registry does: the engine pulls every image, and nothing is built from packages.
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { keptCluster } from './testing/kept-cluster.ts';
import { relapse, run, scratchFolder } from './testing/relapse.ts';

/** Debian's registry on a socket, behind a port on loopback that spoils the first request for a manifest on demand. */
async function startRegistry() {
  const folder = scratchFolder();
  await execa('apt-get', ['download', 'docker-registry'], { cwd: folder });
  await execa('dpkg-deb', ['--extract', readdirSync(folder)[0], 'files'], { cwd: folder });
  const socketPath = join(folder, 'socket');
  const storage = { filesystem: { rootdirectory: join(folder, 'data') } };
  const config = { version: '0.1', storage, http: { net: 'unix', addr: socketPath, relativeurls: true } };
  writeFileSync(join(folder, 'config.yml'), JSON.stringify(config));
  const registry = execa('files/usr/bin/docker-registry', ['serve', 'config.yml'], {
    cwd: folder,
    reject: false,
    stdio: 'ignore',
  });
  await expect.poll(() => readdirSync(folder), { timeout: 30_000 }).toContain('socket');

  const state = { spoil: '' };
  const front = createServer((incoming, reply) => {
    const { url: path = '', method, headers } = incoming;
    if (state.spoil && path.includes(`${state.spoil}/manifests/`)) {
      state.spoil = '';
      return void reply.writeHead(400).end('try again');
    }
    incoming.pipe(
      request({ socketPath, path, method, headers }, (answer) =>
        answer.pipe(reply.writeHead(answer.statusCode!, answer.headers)),
      ),
    );
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void (front.close(), registry.kill()));
  const host = `127.0.0.1:${(front.address() as AddressInfo).port}`;
  // Docker trusts loopback by itself.
  writeFileSync(join(folder, 'registries.conf'), `[[registry]]\nlocation = "${host}"\ninsecure = true\n`);
  vi.stubEnv('CONTAINERS_REGISTRIES_CONF', join(folder, 'registries.conf'));
  onTestFinished(() => void vi.unstubAllEnvs());
  return { host, state };
}

test('a run pulls its node image and its pods’ images from a registry, and tries a failed pull again', async () => {
  const { engine, target } = await keptCluster();
  await relapse(['cluster', 'down']);
  const { host, state } = await startRegistry();
  const mirrored = JSON.parse((await relapse(['images', '--json', '--registry', host])).stdout);
  // A release that no digest pins, since the image that stands for it here is our own.
  const release = '1.34.2';
  const copies = [
    [target.nodeImage, `${host}/kindest/node:v${release}`],
    ...Object.entries(target.images).map(([name, local]) => [local, mirrored[name]]),
  ];
  for (const [local, remote] of copies) {
    await engine.run(['tag', local, remote]);
    await engine.run(['push', remote]);
    await engine.run(['rmi', remote]);
  }
  onTestFinished(async () => {
    await engine.run(['rmi', ...copies.map(([, remote]) => remote)]);
  });
  state.spoil = 'busybox';

  const flags = ['--kubernetes', release, '--registry', host, '--image-source', 'auto'];
  const { exitCode, output, results } = await run(['active-job', ...flags]);

  expect([exitCode, results.checks[0]?.verdict], output).toEqual([0, 'pass']);
  expect(output).toContain(`Pull ${mirrored.workload} again`);
  expect(output).toContain('Images: ready-made ones');
  expect(results.cluster.nodeImage).toBe(copies[0][1]);
});
