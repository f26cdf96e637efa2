import { execa, ExecaError } from 'execa';
import { EnvironmentError } from './errors.ts';

export interface ProgramOptions {
  env?: Record<string, string>;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** How much of a failed program's output to quote. */
  errorLines?: number;
  /** Receives standard error as it comes, which is where kind reports its stages. */
  onProgress?: (text: string) => void;
}

/** Enough to show the cause without burying the command. */
const errorLinesShown = 15;

/** Runs a program to its end and returns its standard output. A failure holds a command that can be pasted. */
export async function runProgram(program: string, args: string[], options: ProgramOptions = {}): Promise<string> {
  options.signal?.throwIfAborted();
  // In a group of its own, so that stopping it also stops what it started: kind has no signal handler.
  const child = execa(program, args, { env: options.env, stdin: 'ignore', detached: true, all: true });
  const deadline = options.timeoutMs === undefined ? undefined : AbortSignal.timeout(options.timeoutMs);
  const triggers = [options.signal, deadline].filter((trigger) => trigger !== undefined);
  const stop = (): void => killGroup(child.pid);
  for (const trigger of triggers) trigger.addEventListener('abort', stop);
  child.stderr.on('data', (chunk: Buffer) => options.onProgress?.(chunk.toString()));
  try {
    return (await child).stdout;
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!(error instanceof ExecaError)) throw error;
    const settings = Object.entries(options.env ?? {}).map(([name, value]) => `${name}='${value}' `);
    const output = typeof error.all === 'string' ? error.all : '';
    const cause = deadline?.aborted ? `no answer in ${options.timeoutMs} ms` : output || error.shortMessage;
    const lastLines = cause
      .split('\n')
      .slice(-(options.errorLines ?? errorLinesShown))
      .join('\n');
    throw new EnvironmentError(`This command failed: ${settings.join('')}${error.escapedCommand}\n${lastLines}`);
  } finally {
    for (const trigger of triggers) trigger.removeEventListener('abort', stop);
  }
}

export function succeeds(work: Promise<unknown>): Promise<boolean> {
  return work.then(
    () => true,
    () => false,
  );
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader !== undefined) process.kill(-leader, 'SIGKILL');
  } catch {
    // The group has already ended.
  }
}
