import { mkdir, writeFile } from 'node:fs/promises';
import { cachePath } from '../../base/locations.ts';
import { runProgram, succeeds, type ProgramOptions } from '../../base/programs.ts';
import { canRaiseLimits, hardLimit } from '../machine.ts';

export const engineNames = ['docker', 'podman'] as const;
export type EngineName = (typeof engineNames)[number];

/** Ample for a node, and low enough to stay under the limit that Podman gives itself. */
const processesPerNode = 30_000;

export interface HeldImage {
  /** The digest of its config, which changes whenever the image does. */
  id: string;
  createdMs: number;
  /** False only where the engine knows that it was built or loaded here. */
  fromRegistry: boolean;
}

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

  /** Undefined if the engine does not hold it. */
  async image(reference: string): Promise<HeldImage | undefined> {
    const said = await this.run(['image', 'inspect', reference]).catch(() => '[]');
    const [found] = JSON.parse(said) as { Id: string; Created: string; RepoDigests?: string[] }[];
    return (
      found && {
        id: `sha256:${found.Id.replace('sha256:', '')}`,
        createdMs: Date.parse(found.Created),
        fromRegistry: found.RepoDigests?.some((digest) => !digest.startsWith('localhost/')) === true,
      }
    );
  }

  async imageId(reference: string): Promise<string | undefined> {
    return (await this.image(reference))?.id;
  }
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
