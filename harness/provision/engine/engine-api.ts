import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { EnvironmentError } from '../../base/errors.ts';
import { cachePath } from '../../base/locations.ts';
import { socketHome } from '../../base/socket-home.ts';
import type { Engine } from './engine.ts';

/** Podman's service ends by itself after this long with no client, should we be killed first. */
const idleSeconds = 300;
const socketPollMs = 50;

/** Lends the environment in which testcontainers reaches the engine that kind uses. One caller at a time. */
export async function withEngineApi<T>(engine: Engine, work: (env: Record<string, string>) => Promise<T>): Promise<T> {
  const workAt = (address: string): Promise<T> =>
    work({
      DOCKER_HOST: address,
      // In the user's own home, the tc.host of .testcontainers.properties would outrank DOCKER_HOST.
      HOME: cachePath('scratch'),
      // Inside a container it would otherwise look for a gateway, if need be by pulling an image.
      TESTCONTAINERS_HOST_OVERRIDE: 'localhost',
      // The reaper is an image to pull, and we remove what we start.
      TESTCONTAINERS_RYUK_DISABLED: 'true',
    });
  if (engine.name === 'docker') {
    return workAt(await engine.run(['context', 'inspect', '--format', '{{.Endpoints.docker.Host}}']));
  }
  if (process.platform !== 'linux') {
    const format = '{{.ConnectionInfo.PodmanSocket.Path}}';
    return workAt(`unix://${await engine.run(['machine', 'inspect', '--format', format])}`);
  }
  const socket = join(socketHome(), `relapse-podman-${process.pid}.sock`);
  const service = execa('podman', ['system', 'service', `--time=${idleSeconds}`, `unix://${socket}`], {
    env: { ...engine.env, BUILDAH_ISOLATION: 'chroot' },
    reject: false,
  });
  try {
    while (!existsSync(socket)) {
      const ended = await Promise.race([service, sleep(socketPollMs)]);
      if (ended) throw new EnvironmentError(`This command ended early: ${ended.escapedCommand}\n${ended.stderr}`);
    }
    return await workAt(`unix://${socket}`);
  } finally {
    service.kill();
    await service;
    await rm(socket, { force: true });
  }
}
