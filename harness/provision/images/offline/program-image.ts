import { chmod, cp } from 'node:fs/promises';
import { join } from 'node:path';
import { condaPrefix, type CondaPackages } from '../../conda.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Invocation } from '../../invocation.ts';
import { buildImage } from '../image-build.ts';
import { ensureBaseImage } from './base-image.ts';
import { recipePath } from './recipe.ts';

export interface Programs {
  /** Paths in the Debian base image. */
  debian?: string[];
  /** Programs on this machine, and the folder of their libraries if they do not load Debian's. */
  local?: { folder: string; names: string[]; libraries?: string };
}

export async function buildProgramImage(
  invocation: Invocation,
  engine: Engine,
  tag: string,
  programs: Programs,
): Promise<void> {
  const { debian = [], local } = programs;
  const paths = [...debian, ...(local?.names ?? []).map((name) => `/opt/bin/${name}`)];
  await buildImage(invocation, engine, {
    tag,
    args: { BASE: await ensureBaseImage(invocation, engine), PROGRAMS: paths.join(' ') },
    async stage(context) {
      await cp(recipePath('programs.Containerfile'), join(context, 'Containerfile'));
      await cp(recipePath('gather.sh'), join(context, 'gather.sh'));
      if (!local) return;
      for (const name of local.names) await copyProgram(join(local.folder, name), join(context, 'bin', name));
      if (!local.libraries) return;
      const filter = (path: string): boolean => /\/lib$|\.so[.\d]*$/.test(path);
      await cp(local.libraries, join(context, 'lib'), { recursive: true, verbatimSymlinks: true, filter });
    },
  });
}

/** A user's program may be a link, or have lost its mode on the way out of a pipeline. */
export async function copyProgram(from: string, to: string): Promise<void> {
  await cp(from, to, { dereference: true });
  await chmod(to, 0o755);
}

interface StandIn {
  packages: CondaPackages[];
  programs(invocation: Invocation): Promise<Programs>;
}

const nodejs: CondaPackages = ['nodejs=22'];

/** What stands in for each stock image when there is no registry. */
export const standIns: Record<string, StandIn> = {
  workload: { packages: [], programs: async () => ({}) },
  helper: {
    packages: [nodejs],
    async programs(invocation) {
      const prefix = await condaPrefix(invocation, nodejs);
      return { local: { folder: join(prefix, 'bin'), names: ['node'], libraries: join(prefix, 'lib') } };
    },
  },
};
