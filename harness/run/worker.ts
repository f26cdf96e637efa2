import { once } from 'node:events';
import { access, constants, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { EnvironmentError, messageOf } from '../base/errors.ts';
import { cachePath, packagePath } from '../base/locations.ts';
import { runProgram, succeeds } from '../base/programs.ts';
import { redact } from '../base/redaction.ts';
import { socketHome } from '../base/socket-home.ts';
import { fingerprint } from '../provision/images/offline/recipe.ts';
import { planVariable, type Plan, type StrayMessage, type WorkerMessage } from './plan.ts';

/** Whatever verdicts came before it are in doubt. */
export class WorkerCrash extends EnvironmentError {}

/** Runs a plan in a vitest process of its own, which reports over a socket. A signal kills it at once. */
export async function runWorker(
  plan: Plan,
  signal: AbortSignal,
  receive: (message: WorkerMessage) => void,
): Promise<void> {
  const folder = await mkdtemp(join(socketHome(), 'relapse-')).catch((error: unknown) => {
    const remedy = 'Set TMPDIR to a short path that can be written to.';
    throw new EnvironmentError(`Cannot make a temporary folder: ${messageOf(error)}. ${remedy}`);
  });
  const [socket, planFile] = [join(folder, 'results.sock'), join(folder, 'plan.json')];
  const strays = new Set<string>();
  const server = createServer((connection) => {
    createInterface(connection)
      .on('error', () => connection.destroy())
      .on('line', (line) => {
        const message = signal.aborted ? undefined : messageIn(line);
        if (message && 'stray' in message) strays.add(message.stray);
        else if (message) receive(message);
      });
  });
  try {
    await once(server.listen(socket), 'listening');
    await writeFile(planFile, JSON.stringify({ ...plan, socket }));
    const vitest = join(dirname(createRequire(import.meta.url).resolve('vitest/package.json')), 'vitest.mjs');
    const config = packagePath('harness', 'run', 'vitest.config.js');
    const args = [vitest, 'run', '--config', config, '--configLoader', 'native', '--reporter', 'dot'];
    await runProgram(process.execPath, args, {
      env: { [planVariable]: planFile, RELAPSE_MODULE_CACHE: await moduleCache() },
      signal,
      errorLines: 60,
    });
  } catch (error) {
    if (!signal.aborted) {
      const cause = withoutStackFrames(messageOf(error));
      throw new WorkerCrash(redact(`The worker that runs the checks broke. ${cause}`));
    }
  } finally {
    await new Promise((resolve) => server.close(resolve));
    await rm(folder, { recursive: true, force: true });
  }
  if (strays.size > 0) {
    const heading = 'Nothing caught these errors, so the run is in doubt. Look for a missing await in the check:';
    throw new WorkerCrash([heading, ...strays].join('\n  '));
  }
}

/** Where vitest keeps what it has compiled, by each file's content. With nowhere to write, it compiles each time. */
async function moduleCache(): Promise<string> {
  const folder = cachePath('modules', fingerprint(packagePath()));
  const isWritable = await succeeds(mkdir(folder, { recursive: true }).then(() => access(folder, constants.W_OK)));
  return isWritable ? folder : '';
}

/** A worker that dies leaves half a line. Its exit tells the rest. */
function messageIn(line: string): WorkerMessage | StrayMessage | undefined {
  try {
    return JSON.parse(line) as WorkerMessage | StrayMessage;
  } catch {
    return undefined;
  }
}

function withoutStackFrames(output: string): string {
  return stripVTControlCharacters(output).replace(/^ +(at|❯) .*\n?/gm, '');
}
