import { existsSync } from 'node:fs';
import { cp, readFile, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { EnvironmentError } from '../../../base/errors.ts';
import { packagePath } from '../../../base/locations.ts';
import { runProgram, saidBy } from '../../../base/programs.ts';

/** Copies this package to a folder, and installs its dependencies there. Those on this machine may be for another system. */
export async function stagePackage(folder: string, signal: AbortSignal): Promise<void> {
  const text = await readFile(packagePath('package.json'), 'utf8');
  const { devDependencies: _, ...manifest } = JSON.parse(text) as { files: string[]; devDependencies?: object };
  const filter = (path: string): boolean => !/\.test\.ts$|\/testing$/.test(relative(packagePath(), path));
  // Only a clone has the lock file.
  const names = [...manifest.files, 'LICENSE', 'package-lock.json'].filter((name) => existsSync(packagePath(name)));
  for (const name of names) await cp(packagePath(name), join(folder, name), { recursive: true, filter });
  await writeFile(join(folder, 'package.json'), JSON.stringify(manifest, undefined, 2));

  const platform = ['--os=linux', `--cpu=${process.arch}`, '--libc=glibc'];
  const flags = ['--include=optional', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund', '--no-save'];
  await runProgram('npm', ['install', '--prefix', folder, ...platform, ...flags], { signal }).catch(
    (error: unknown) => {
      throw new EnvironmentError(
        `npm could not install the runner's dependencies:\n${saidBy(error)}\nIt needs them in its cache, or a registry that it can reach.`,
      );
    },
  );
}
