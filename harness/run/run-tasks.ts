import type { Invocation } from '../provision/invocation.ts';
import type { Target } from '../provision/target.ts';
import { printable } from '../report/untrusted.ts';
import type { Run } from '../sandbox/run.ts';
import { beginRun, setUpFromConfig } from './lifecycle.ts';
import type { RunOptions } from './options.ts';
import { planFor, type Task, type TaskOutcome } from './plan.ts';
import { runWorker } from './worker.ts';

export interface RunListener {
  /** Nothing can refuse the run any more, and its checks are about to start. */
  started?(run: Run): Promise<void>;
  finished(task: Task, outcome: TaskOutcome): void;
  cleaned?(leftovers: string[]): void;
}

/** Runs tasks as one run: a lease, a worker, then clean-up whatever happened. */
export async function runTasks(
  invocation: Invocation,
  target: Target,
  tasks: Task[],
  options: RunOptions,
  listener: RunListener,
): Promise<void> {
  const { progress, signal } = invocation;
  const { run, end } = await beginRun(invocation, target, options);
  let orderly = false;
  try {
    // The config's code knows nothing of the signal, and after a crash in it, it may never end.
    await untilAborted(signal, () => setUpFromConfig(invocation, run, options.config));
    if (signal.aborted) return;
    await listener.started?.(run);
    progress.expect(tasks.length);
    await runWorker(planFor(run, tasks, options), signal, (message) => {
      if ('line' in message) return progress.say(printable(message.line));
      if ('waitingFor' in message) return progress.waiting(message.key, message.waitingFor);
      if (message.provisional) progress.putOff(message.key, message.result);
      else progress.finished(message.key, message.result);
      const task = tasks.find(({ key }) => key === message.key);
      if (task) listener.finished(task, message);
    });
    orderly = true;
  } finally {
    progress.abandonWaits();
    const leftovers = await end();
    listener.cleaned?.(leftovers);
    // No summary is going to name them.
    if (!orderly || !listener.cleaned) for (const leftover of leftovers) progress.say(`Left over: ${leftover}`);
  }
}

function untilAborted(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = (): void => resolve();
    if (signal.aborted) return stop();
    signal.addEventListener('abort', stop);
    void work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', stop));
  });
}
