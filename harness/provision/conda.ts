import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import which from 'which';
import { EnvironmentError } from '../base/errors.ts';
import { cachePath } from '../base/locations.ts';
import { runProgram, saidBy } from '../base/programs.ts';
import type { Invocation } from './invocation.ts';

export function condaProgram(): string | undefined {
  return ['micromamba', 'conda'].find((name) => which.sync(name, { nothrow: true }));
}

/** Those of one prefix, each as NAME=VERSION. */
export type CondaPackages = [string, ...string[]];

export const condaInstructions = 'https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html';

function prefixOf([first]: CondaPackages): string {
  return cachePath('conda', first.replace('=', '-'));
}

export function isFetched(packages: CondaPackages): boolean {
  return existsSync(join(prefixOf(packages), '.finished'));
}

/** The cached prefix that holds these conda-forge packages. */
export async function condaPrefix(invocation: Invocation, packages: CondaPackages): Promise<string> {
  const prefix = prefixOf(packages);
  if (isFetched(packages)) return prefix;
  const conda = condaProgram();
  if (!conda) {
    throw new EnvironmentError(`Getting ${packages[0]} needs micromamba or conda on PATH: ${condaInstructions}`);
  }
  await invocation.progress.step(`Get ${packages[0]} from conda-forge`, async () => {
    await rm(prefix, { recursive: true, force: true });
    const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
    await runProgram(conda, [...args, ...packages], { signal: invocation.signal }).catch((error: unknown) => {
      throw new EnvironmentError(`${conda} could not get ${packages[0]} from conda-forge:\n${saidBy(error)}`);
    });
    await writeFile(join(prefix, '.finished'), '');
  });
  return prefix;
}
