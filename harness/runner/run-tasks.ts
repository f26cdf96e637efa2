import type { Invocation } from '../provision/invocation.ts';
import type { Target } from '../provision/target.ts';
import { printable } from '../report/untrusted.ts';
import type { Run } from '../sandbox/run.ts';
import { planFor, type Task, type TaskOutcome } from '../worker/messages.ts';
import { beginRun, setUpFromConfig } from './lifecycle.ts';
import type { RunOptions } from './options.ts';
import { startWorker, type Worker } from './worker-process.ts';

export interface RunListener {
  /** Nothing can refuse the run any more, and its checks are about to start. */
  started?(run: Run): Promise<void>;
  finished(task: Task, outcome: TaskOutcome): void;
  cleaned?(leftovers: string[]): void;
}

/** Has a worker load the tasks' checks while `work` gets a cluster, and ends it if no run comes of that. */
export async function withEarlyWorker<T>(
  { signal }: Invocation,
  tasks: Task[],
  { config }: RunOptions,
  work: (worker: Worker | undefined) => Promise<T>,
): Promise<T> {
  // The checks must find the environment and the files as the config's set-up leaves them.
  const worker = config.setUp ? undefined : startWorker(tasks, signal);
  try {
    return await work(worker);
  } finally {
    await worker?.dismiss();
  }
}

/** Runs tasks as one run: a lease, a worker, then clean-up whatever happened. */
export async function runTasks(
  invocation: Invocation,
  target: Target,
  tasks: Task[],
  options: RunOptions,
  listener: RunListener,
  earlyWorker?: Worker,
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
    const worker = earlyWorker ?? startWorker(tasks, signal);
    await worker.run(planFor(run, tasks, options), (message) => {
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
