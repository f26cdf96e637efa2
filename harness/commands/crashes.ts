import { EnvironmentError, InputError, messageOf } from '../base/errors.ts';
import { redact } from '../base/redaction.ts';
import { ApiError, ConnectionError } from '../kube/errors.ts';
import { safeForLog } from '../report/untrusted.ts';
import { interruption } from './interruption.ts';

/** Left to Node, each of these would skip the clean-up, and most would exit 1, which says that a rule was broken. */
export function catchCrashes(): void {
  const crash = (error: unknown): void => {
    complain(error);
    interruption.crash();
  };
  process.on('uncaughtException', crash);
  process.on('unhandledRejection', crash);
  process.on('beforeExit', () => {
    complain(new Error('The command waits for a promise that nothing can settle'));
    process.exit(3);
  });
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', ({ code }: NodeJS.ErrnoException) => {
      // A reader that went away, such as `head` or a closed terminal, wanted no more. A full disk loses output.
      if (code !== 'EPIPE' && code !== 'EIO') interruption.lostOutput = true;
    });
  }
}

export function complain(error: unknown): void {
  process.stderr.write(`relapse: ${safeForLog(redact(describe(error)))}\n`);
}

function describe(error: unknown): string {
  if ([InputError, EnvironmentError, ApiError, ConnectionError].some((type) => error instanceof type)) {
    return messageOf(error);
  }
  if (process.env.RELAPSE_DEBUG && error instanceof Error && error.stack) return error.stack;
  return `Stopped by an unexpected error: ${messageOf(error)}\nTo see where it came from, run again with RELAPSE_DEBUG=1.`;
}
