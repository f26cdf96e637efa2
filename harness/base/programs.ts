import { EnvironmentError } from './errors.ts';
import { redact } from './redaction.ts';

export interface ProgramOptions {
  env?: Record<string, string>;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** How much of a failed program's output to quote. */
  errorLines?: number;
  /** Receives standard error as it comes, which is where kind reports its stages. */
  onProgress?: (text: string) => void;
  /** Files that we open, and pipe in or out: Docker from snap may not open what is in a hidden folder. */
  inputFile?: string;
  outputFile?: string;
}

class ProgramError extends EnvironmentError {
  constructor(
    command: string,
    /** The last lines that the program printed. */
    readonly said: string,
  ) {
    super(`This command failed: ${command}\n${said}`);
  }
}

/** What a failed program said, for a message that names the operation itself. Any other error goes on its way. */
export function saidBy(error: unknown): string {
  if (error instanceof ProgramError) return error.said;
  throw error;
}

/** Enough to show the cause without burying the command. */
const errorLinesShown = 15;

/** Runs a program to its end and returns its standard output. A failure holds a command that can be pasted. */
export async function runProgram(program: string, args: string[], options: ProgramOptions = {}): Promise<string> {
  // It takes a tenth of a second to load, and most workers run no program.
  const { execa, ExecaError } = await import('execa');
  options.signal?.throwIfAborted();
  // In a group of its own, so that stopping it also stops what it started: kind has no signal handler.
  const { env, inputFile, outputFile } = options;
  const child = execa(program, args, {
    env,
    stdin: inputFile ? { file: inputFile } : 'ignore',
    stdout: outputFile ? { file: outputFile } : 'pipe',
    buffer: { stdout: !outputFile },
    detached: true,
    // Nothing would read the two outputs merged, and the program would stall on them.
    all: !outputFile,
  });
  const deadline = options.timeoutMs === undefined ? undefined : AbortSignal.timeout(options.timeoutMs);
  const triggers = [options.signal, deadline].filter((trigger) => trigger !== undefined);
  const stop = (): void => killGroup(child.pid);
  for (const trigger of triggers) trigger.addEventListener('abort', stop);
  child.stderr.on('data', (chunk: Buffer) => options.onProgress?.(chunk.toString()));
  try {
    return (await child).stdout ?? '';
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!(error instanceof ExecaError)) throw error;
    const settings = Object.entries(env ?? {}).map(([name, value]) => `${name}='${value}' `);
    const output = [error.all, error.stderr].find((text) => typeof text === 'string') ?? '';
    const cause = deadline?.aborted ? `no answer in ${options.timeoutMs} ms` : output || error.shortMessage;
    const lastLines = cause
      .split('\n')
      .slice(-(options.errorLines ?? errorLinesShown))
      .join('\n');
    throw new ProgramError(redact(settings.join('') + error.escapedCommand), redact(lastLines));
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
