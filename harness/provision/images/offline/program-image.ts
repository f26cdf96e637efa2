import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { condaPrefix } from '../../conda.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Invocation } from '../../invocation.ts';
import { buildImage } from '../image-build.ts';
import { ensureBaseImage } from './base-image.ts';
import { recipePath } from './recipe.ts';

export interface Programs {
  /** Paths in the Debian base image. */
  debian?: string[];
  /** Names in the bin folder of a conda prefix. */
  conda?: { prefix: string; names: string[]; withLibraries?: boolean };
}

export async function buildProgramImage(
  invocation: Invocation,
  engine: Engine,
  tag: string,
  programs: Programs,
): Promise<void> {
  const { debian = [], conda } = programs;
  const paths = [...debian, ...(conda?.names ?? []).map((name) => `/opt/bin/${name}`)];
  invocation.signal.throwIfAborted();
  await buildImage(engine, {
    tag,
    args: { BASE: await ensureBaseImage(invocation, engine), PROGRAMS: paths.join(' ') },
    async stage(context) {
      await cp(recipePath('programs.Containerfile'), join(context, 'Containerfile'));
      await cp(recipePath('gather.sh'), join(context, 'gather.sh'));
      if (!conda) return;
      for (const name of conda.names) await cp(join(conda.prefix, 'bin', name), join(context, 'bin', name));
      if (!conda.withLibraries) return;
      const filter = (path: string): boolean => /\/lib$|\.so[.\d]*$/.test(path);
      await cp(join(conda.prefix, 'lib'), join(context, 'lib'), { recursive: true, verbatimSymlinks: true, filter });
    },
  });
}

/** What stands in for each stock image when there is no registry. */
export const standIns: Record<string, (invocation: Invocation) => Promise<Programs>> = {
  workload: async () => ({}),
  helper: async (invocation) => ({
    conda: { prefix: await condaPrefix(invocation, 'nodejs=22'), names: ['node'], withLibraries: true },
  }),
};
