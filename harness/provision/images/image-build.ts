import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { EnvironmentError, messageOf } from '../../base/errors.ts';
import { cachePath } from '../../base/locations.ts';
import { withTestcontainers } from '../engine/engine-api.ts';
import type { Engine } from '../engine/engine.ts';

export interface ImageBuild {
  tag: string;
  /** Puts a Containerfile, and whatever it copies, into an empty folder. */
  stage(context: string): Promise<void>;
  args?: Record<string, string>;
}

export async function buildImage(engine: Engine, build: ImageBuild): Promise<void> {
  await withScratchFolder(async (context) => {
    await build.stage(context);
    await withTestcontainers(engine, async ({ GenericContainer }) => {
      await GenericContainer.fromDockerfile(context, 'Containerfile')
        .withBuildArgs(build.args ?? {})
        .withCache(false)
        .build(build.tag, { deleteOnExit: false })
        .catch((error: unknown) => {
          throw new EnvironmentError(
            `Could not build the image "${build.tag}": ${messageOf(error)}. ` +
              'DEBUG=testcontainers:build shows the output of the build.',
          );
        });
    });
  });
}

/** Writes under another name first, so that an interrupted save is never taken for an archive. */
export async function saveImage(engine: Engine, tags: string[], archive: string): Promise<void> {
  const partial = `${archive}.${process.pid}.partial`;
  await mkdir(dirname(archive), { recursive: true });
  await engine.run(['save', '--output', partial, ...tags]);
  await rename(partial, archive);
}

export async function withScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  await mkdir(cachePath('scratch'), { recursive: true });
  const folder = await mkdtemp(cachePath('scratch', 'build-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
