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
import type { LogIn } from '../kube/auth/login.ts';
import { fingerprint } from '../provision/images/offline/recipe.ts';
import {
  inputVariable,
  type ParentMessage,
  type Plan,
  type Task,
  type WorkerInput,
  type WorkerMessage,
} from '../worker/messages.ts';

/** Whatever verdicts came before it are in doubt. */
export class WorkerCrash extends EnvironmentError {}

/** A vitest process that has been told its tasks, and loads their checks while it waits for a plan. */
export interface Worker {
  run(assignment: Assignment): Promise<void>;
  /** Ends it, if it was never given a plan. */
  dismiss(): Promise<unknown>;
}

interface Assignment {
  plan: Plan;
  lendLogin: LogIn;
  receive(message: WorkerMessage): void;
}

/** A signal kills the worker at once. Whatever goes wrong before `run` is told by `run`. */
export function startWorker(tasks: Task[], signal: AbortSignal): Worker {
  const dismissal = new AbortController();
  let assign: (assignment: Assignment) => void = () => undefined;
  const assigned = new Promise<Assignment>((resolve) => (assign = resolve));
  const work = supervise(tasks, assigned, AbortSignal.any([signal, dismissal.signal]));
  const ended = succeeds(work);
  return {
    run(assignment) {
      assign(assignment);
      return work;
    },
    dismiss() {
      dismissal.abort();
      return ended;
    },
  };
}

async function supervise(tasks: Task[], assigned: Promise<Assignment>, signal: AbortSignal): Promise<void> {
  const folder = await mkdtemp(join(socketHome(), 'relapse-')).catch((error: unknown) => {
    const remedy = 'Set TMPDIR to a short path that can be written to.';
    throw new EnvironmentError(`Cannot make a temporary folder: ${messageOf(error)}. ${remedy}`);
  });
  const [socket, inputFile] = [join(folder, 'results.sock'), join(folder, 'input.json')];
  const strays = new Set<string>();
  const server = createServer((connection) => {
    let assignment: Assignment | undefined;
    const send = (message: ParentMessage): unknown => connection.write(`${JSON.stringify(message)}\n`);
    void assigned.then((given) => {
      assignment = given;
      send(given.plan);
    });
    createInterface(connection)
      .on('error', () => connection.destroy())
      .on('line', (line) => {
        const message = signal.aborted ? undefined : messageIn(line);
        if (message?.type === 'stray') strays.add(message.description);
        else if (message?.type === 'log-in') {
          assignment?.lendLogin(message.spent).then(
            (login) => send({ login }),
            (error: unknown) => send({ failure: messageOf(error) }),
          );
        } else if (message) assignment?.receive(message);
      });
  });
  try {
    await once(server.listen(socket), 'listening');
    await writeFile(inputFile, JSON.stringify({ tasks, socket } satisfies WorkerInput));
    const vitest = join(dirname(createRequire(import.meta.url).resolve('vitest/package.json')), 'vitest.mjs');
    const config = packagePath('harness', 'worker', 'vitest.config.js');
    const args = [vitest, 'run', '--config', config, '--configLoader', 'native', '--reporter', 'dot'];
    await runProgram(process.execPath, args, {
      env: { [inputVariable]: inputFile, RELAPSE_MODULE_CACHE: await moduleCache() },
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
function messageIn(line: string): WorkerMessage | undefined {
  try {
    return JSON.parse(line) as WorkerMessage;
  } catch {
    return undefined;
  }
}

function withoutStackFrames(output: string): string {
  return stripVTControlCharacters(output).replace(/^ +(at|❯) .*\n?/gm, '');
}
