import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import which from 'which';
import { EnvironmentError } from '../base/errors.ts';
import { cachePath } from '../base/locations.ts';
import { runProgram } from '../base/programs.ts';
import type { Invocation } from './invocation.ts';

export function condaProgram(): string | undefined {
  return ['micromamba', 'conda'].find((name) => which.sync(name, { nothrow: true }));
}

/** The cached prefix that holds these conda-forge packages, each given as NAME=VERSION. */
export async function condaPrefix(invocation: Invocation, ...packages: [string, ...string[]]): Promise<string> {
  const prefix = cachePath('conda', packages[0].replace('=', '-'));
  const finished = join(prefix, '.finished');
  if (existsSync(finished)) return prefix;
  const conda = condaProgram();
  if (!conda) {
    throw new EnvironmentError(
      `Getting ${packages[0]} from conda-forge needs micromamba or conda on PATH. ` +
        'See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
    );
  }
  await invocation.progress.step(`Get ${packages[0]} from conda-forge`, async () => {
    await rm(prefix, { recursive: true, force: true });
    const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
    await runProgram(conda, [...args, ...packages], { signal: invocation.signal });
    await writeFile(finished, '');
  });
  return prefix;
}
