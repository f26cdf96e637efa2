import { existsSync } from 'node:fs';
import which from 'which';
import { EnvironmentError } from '../../../base/errors.ts';
import { runProgram, saidBy } from '../../../base/programs.ts';
import { condaInstructions, condaPrefix, condaProgram, isFetched, type CondaPackages } from '../../conda.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Invocation } from '../../invocation.ts';
import { canInstall, hasApt, installCommand, installPackages, isRoot } from '../../machine.ts';
import { baseImage } from './base-image.ts';

/** Stops with all that the machine lacks, before the minutes that a build takes, and fetches what it needs. */
export async function prepareBuild(invocation: Invocation, engine: Engine, prefixes: CondaPackages[]): Promise<void> {
  const needsBase = !(await engine.hasImage(baseImage));
  const missing = needsBase && hasApt() ? missingPackages() : [];
  const lacks = [
    (process.platform !== 'linux' || (needsBase && !hasApt())) && 'Debian or Ubuntu',
    missing.length > 0 && !canInstall(invocation) && `${missing.join(', ')}: sudo sh -c '${installCommand(missing)}'`,
    needsBase && hasApt() && missing.length === 0 && !isRoot() && (await missingNamespaces()),
    !prefixes.every(isFetched) && !condaProgram() && `micromamba or conda on PATH: ${condaInstructions}`,
  ].filter(Boolean);
  if (lacks.length > 0) {
    const list = lacks.map((lack) => `  - ${lack}\n`).join('');
    throw new EnvironmentError(
      `Building images from packages needs:\n${list}Or use ready images: name a mirror with --registry, or your own with --node-image.`,
    );
  }
  for (const packages of prefixes) await condaPrefix(invocation, packages);
  if (missing.length > 0)
    await installPackages(invocation, `Building images from packages needs ${missing[0]}.`, missing);
}

function missingPackages(): string[] {
  const has = {
    mmdebstrap: which.sync('mmdebstrap', { nothrow: true }),
    'debian-archive-keyring': existsSync('/usr/share/keyrings/debian-archive-keyring.gpg'),
    uidmap: isRoot() || which.sync('newuidmap', { nothrow: true }),
  };
  return Object.entries(has).flatMap(([name, present]) => (present ? [] : [name]));
}

/** Without root, mmdebstrap works in a user namespace. */
function missingNamespaces(): Promise<string | undefined> {
  return runProgram('mmdebstrap', ['--unshare-helper', '/bin/true'], { errorLines: 2 }).then(
    () => undefined,
    (error: unknown) =>
      `root, or user namespaces and a line for you in /etc/subuid and /etc/subgid. mmdebstrap says: ${saidBy(error)}`,
  );
}
