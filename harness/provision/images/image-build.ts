import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { EnvironmentError } from '../../base/errors.ts';
import { cachePath, packagePath } from '../../base/locations.ts';
import { runProgram, saidBy } from '../../base/programs.ts';
import { withEngineApi } from '../engine/engine-api.ts';
import type { Engine } from '../engine/engine.ts';
import type { Invocation } from '../invocation.ts';

export interface ImageBuild {
  tag: string;
  /** Puts a Containerfile, and whatever it copies, into an empty folder. */
  stage(context: string): Promise<void>;
  args?: Record<string, string>;
}

const builder = packagePath('harness', 'provision', 'images', 'builder.js');

export async function buildImage({ signal }: Invocation, engine: Engine, build: ImageBuild): Promise<void> {
  // testcontainers takes a build for a success if its tag exists afterwards, so the tag must be a new one.
  const fresh = `localhost/kube-relapse/building:${randomBytes(6).toString('hex')}`;
  await withScratchFolder(async (context) => {
    await build.stage(context);
    await withEngineApi(engine, (env) =>
      runProgram(process.execPath, [builder, context, fresh, JSON.stringify(build.args ?? {})], {
        env: { ...env, DEBUG: 'testcontainers:build' },
        signal,
      }).catch((error: unknown) => {
        throw new EnvironmentError(`${engine.name} could not build the image "${build.tag}":\n${saidBy(error)}`);
      }),
    );
  });
  await engine.run(['tag', fresh, build.tag]);
  await engine.run(['rmi', fresh]);
}

/** Writes under another name first, so that an interrupted save is never taken for an archive. */
export async function saveImage(engine: Engine, tags: string[], archive: string): Promise<void> {
  const partial = `${archive}.${process.pid}.partial`;
  await mkdir(dirname(archive), { recursive: true });
  try {
    await engine.run(['save', ...tags], { outputFile: partial });
    await rename(partial, archive);
  } finally {
    await rm(partial, { force: true });
  }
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
