import type { Progress } from '../report/progress.ts';

/** One start of the command: where it speaks, how it is interrupted, and whether it may change the machine. */
export interface Invocation {
  progress: Progress;
  signal: AbortSignal;
  /** False under --no-install. */
  install: boolean;
}
