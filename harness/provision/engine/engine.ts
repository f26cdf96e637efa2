import { mkdir, writeFile } from 'node:fs/promises';
import { EnvironmentError } from '../../base/errors.ts';
import { cachePath } from '../../base/locations.ts';
import { runProgram, succeeds, type ProgramOptions } from '../../base/programs.ts';
import type { Invocation } from '../invocation.ts';
import { canRaiseLimits, hardLimit, hasApt, installPackages } from '../machine.ts';

export type EngineName = 'docker' | 'podman';

/** Docker Desktop can take several seconds to wake. */
const answerTimeoutMs = 15_000;

const podmanPackages = ['podman', 'runc', 'netavark', 'aardvark-dns', 'iptables', 'iproute2'];

/** Ample for a node, and low enough to stay under the limit that Podman gives itself. */
const processesPerNode = 30_000;

export class Engine {
  private constructor(
    readonly name: EngineName,
    /** What the engine's own commands, and kind's, need in their environment. */
    readonly env: Record<string, string>,
  ) {}

  static async named(name: EngineName): Promise<Engine> {
    return new Engine(name, { KIND_EXPERIMENTAL_PROVIDER: name, ...(name === 'podman' && (await podmanSettings())) });
  }

  run(args: string[], options: ProgramOptions = {}): Promise<string> {
    return runProgram(this.name, args, { ...options, env: this.env });
  }

  hasImage(reference: string): Promise<boolean> {
    return succeeds(this.run(['image', 'inspect', reference]));
  }
}

/** A client with no engine behind it does not count. Podman goes first where Docker could not start a node. */
export async function answeringEngine(): Promise<Engine | undefined> {
  const names: EngineName[] = canRaiseLimits() ? ['docker', 'podman'] : ['podman', 'docker'];
  for (const name of names) {
    const engine = await Engine.named(name);
    if (await succeeds(engine.run(['ps', '--quiet'], { timeoutMs: answerTimeoutMs }))) return engine;
  }
  return undefined;
}

export async function ensureEngine(invocation: Invocation): Promise<Engine> {
  const present = await answeringEngine();
  if (present) return present;
  const problem = 'Neither Docker nor Podman answers.';
  if (!hasApt()) throw new EnvironmentError(`${problem} Start one, or run: ${podmanCommand()}`);
  await installPackages(invocation, problem, podmanPackages);
  const installed = await Engine.named('podman');
  await installed.run(['ps', '--quiet']);
  return installed;
}

function podmanCommand(): string {
  return process.platform === 'darwin'
    ? 'brew install podman && podman machine init --rootful --now'
    : 'sudo dnf install -y podman';
}

/** Podman's default of 2048 tasks a container is too few for a node that runs dozens of pods. */
async function podmanSettings(): Promise<Record<string, string>> {
  const confined = !canRaiseLimits();
  const file = cachePath('containers.conf');
  const settings = ['[containers]', 'pids_limit = 0', ...(confined ? withinOurLimits() : [])];
  await mkdir(cachePath(), { recursive: true });
  await writeFile(file, `${settings.join('\n')}\n`);
  // The override keeps the user's own settings, but Debian 12's Podman does not know it.
  return confined ? { CONTAINERS_CONF: file } : { CONTAINERS_CONF_OVERRIDE: file };
}

function withinOurLimits(): string[] {
  const files = hardLimit('open files');
  const processes = Math.min(hardLimit('processes'), processesPerNode);
  const limits = `default_ulimits = ["nofile=${files}:${files}", "nproc=${processes}:${processes}"]`;
  return [limits, '[engine]', 'runtime = "runc"'];
}
