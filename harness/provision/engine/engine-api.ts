import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import type * as Testcontainers from 'testcontainers';
import { EnvironmentError } from '../../base/errors.ts';
import { socketHome } from '../../base/socket-home.ts';
import type { Engine } from './engine.ts';

/** Podman's service ends by itself after this long with no client, should we be killed first. */
const idleSeconds = 300;
const socketPollMs = 50;

/**
 * Lends testcontainers, connected to the engine that kind uses. One caller at a time: the library keeps a single
 * client for the whole process.
 */
export async function withTestcontainers<T>(
  engine: Engine,
  work: (library: typeof Testcontainers) => Promise<T>,
): Promise<T> {
  // The reaper is an image to pull, and we remove what we start.
  process.env.TESTCONTAINERS_RYUK_DISABLED = 'true';
  if (engine.name === 'docker') {
    process.env.DOCKER_HOST ??= await engine.run(['context', 'inspect', '--format', '{{.Endpoints.docker.Host}}']);
    return work(await import('testcontainers'));
  }
  if (process.platform !== 'linux') {
    const format = '{{.ConnectionInfo.PodmanSocket.Path}}';
    process.env.DOCKER_HOST = `unix://${await engine.run(['machine', 'inspect', '--format', format])}`;
    return work(await import('testcontainers'));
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
    process.env.DOCKER_HOST = `unix://${socket}`;
    return await work(await import('testcontainers'));
  } finally {
    service.kill();
    await service;
    await rm(socket, { force: true });
  }
}
