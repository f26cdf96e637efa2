import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { EnvironmentError } from '../../base/errors.ts';
import { saidBy } from '../../base/programs.ts';
import type { Invocation } from '../invocation.ts';
import { canRaiseLimits, hasApt, installPackages } from '../machine.ts';
import { Engine, engineNames, type EngineName } from './engine.ts';

/** Docker Desktop can take several seconds to wake. */
const patience = { timeoutMs: 15_000, errorLines: 4 };

const podmanPackages = ['podman', 'runc', 'netavark', 'aardvark-dns', 'iptables', 'iproute2'];

/** The engine of --engine, or else the one that the user has told kind to use. */
export function askedEngine(flag: EngineName | undefined): EngineName | undefined {
  return flag ?? engineNames.find((name) => name === process.env.KIND_EXPERIMENTAL_PROVIDER);
}

export async function ensureEngine(invocation: Invocation, asked?: EngineName): Promise<Engine> {
  const present = await answeringEngine(invocation, asked);
  if (present) return present;
  const problem = asked ? 'Podman is not installed.' : 'Neither Docker nor Podman answers.';
  if (!hasApt()) throw new EnvironmentError(`${problem} To get Podman, run: ${podmanCommand()}`);
  await installPackages(invocation, problem, podmanPackages);
  const installed = await Engine.named('podman');
  await installed.run(['ps', '--quiet']);
  return installed;
}

/** Undefined only where it is right to install Podman. An engine that is there and does not answer is an error. */
export async function answeringEngine(invocation: Invocation, asked?: EngineName): Promise<Engine | undefined> {
  const { progress } = invocation;
  const provider = process.env.KIND_EXPERIMENTAL_PROVIDER;
  if (provider && !asked)
    progress.say(`KIND_EXPERIMENTAL_PROVIDER is "${provider}", and is ignored: only Docker and Podman can be used.`);
  // Podman goes first where Docker is unlikely to start a node.
  const usual: EngineName[] = canRaiseLimits() ? ['docker', 'podman'] : ['podman', 'docker'];
  const troubles: string[] = [];
  for (const name of asked ? [asked] : usual) {
    const program = await which(name, { nothrow: true });
    if (!program && asked === 'docker') throw new EnvironmentError('Docker was asked for, and is not on PATH.');
    if (!program) continue;
    const engine = await Engine.named(name);
    const impostor = name === 'docker' && (await impostorFor(engine));
    if (impostor && (await which('podman', { nothrow: true })) && /podman/i.test(impostor)) {
      if (!asked) continue;
      progress.say(`${program} is Podman, and is used as that.`);
      return answeringEngine(invocation, 'podman');
    }
    const complaint = impostor || (await engine.run(['ps', '--quiet'], patience).then(() => '', saidBy));
    if (!complaint) {
      for (const trouble of troubles) progress.say(`${trouble}\nUsing ${name} instead.`);
      return engine;
    }
    if (impostor)
      troubles.push(
        `${program} is not Docker, by what "docker -v" says: ${impostor}\nPut Docker or Podman itself on PATH.`,
      );
    else if (asked || name === 'podman' || (await hasDaemon(engine, program, complaint))) {
      troubles.push(`${program} does not answer: ${complaint}\n${remedyFor(name, complaint)}`);
    }
  }
  if (troubles.length > 0) throw new EnvironmentError(troubles.join('\n'));
  return undefined;
}

/** What a `docker` calls itself, if not Docker. This is kind's own test: its Docker provider fails on anything else. */
async function impostorFor(docker: Engine): Promise<string | undefined> {
  const version = await docker.run(['-v'], patience).catch(() => '');
  if (version.startsWith('Docker version')) return undefined;
  // Podman calls itself by the name that it was started under.
  return version.replace(/^docker version/, 'podman version') || undefined;
}

/** False for a lone client, which some machines have only to build or to reach other machines. */
async function hasDaemon(docker: Engine, client: string, complaint: string): Promise<boolean> {
  if (process.platform !== 'linux' || process.env.DOCKER_HOST || client.startsWith('/snap/')) return true;
  if (/permission denied|no answer in|Docker Desktop/i.test(complaint)) return true;
  // Debian has it in sbin, which is not on an ordinary user's PATH.
  if (existsSync(join(dirname(client), '..', 'sbin', 'dockerd')) || (await which('dockerd', { nothrow: true }))) {
    return true;
  }
  return !['', 'default'].includes(await docker.run(['context', 'show'], patience).catch(() => ''));
}

function remedyFor(name: EngineName, complaint: string): string {
  const onLinux = process.platform === 'linux';
  if (name === 'podman') return onLinux ? 'Mend it until "podman ps" works.' : 'Start it: podman machine start';
  if (/permission denied/i.test(complaint)) return 'Join its group, and log in again: sudo usermod -aG docker "$USER"';
  if (process.env.DOCKER_HOST) return 'Start the Docker that DOCKER_HOST names, or unset that.';
  return onLinux ? 'Start it: sudo systemctl start docker, or open Docker Desktop.' : 'Start Docker Desktop or Colima.';
}

function podmanCommand(): string {
  return process.platform === 'darwin'
    ? 'brew install podman && podman machine init --rootful --cpus 4 --memory 6144 --now'
    : 'sudo dnf install -y podman';
}
