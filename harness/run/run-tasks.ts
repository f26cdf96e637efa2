import type { Invocation } from '../provision/invocation.ts';
import type { Target } from '../provision/target.ts';
import type { Run } from '../sandbox/run.ts';
import { beginRun, setUpFromConfig } from './lifecycle.ts';
import type { RunOptions } from './options.ts';
import { planFor, type Task, type TaskOutcome } from './plan.ts';
import { runWorker } from './worker.ts';

export interface RunListener {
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
  try {
    await listener.started?.(run);
    await setUpFromConfig(invocation, run, options.config);
    progress.expect(tasks.length);
    await runWorker(planFor(run, tasks, options), signal, (message) => {
      if ('prompt' in message) return progress.say(message.prompt.trimEnd());
      if ('waitingFor' in message) return progress.waiting(message.key, message.waitingFor);
      progress.finished(message.key, message.result);
      const task = tasks.find(({ key }) => key === message.key);
      if (task) listener.finished(task, message);
    });
  } finally {
    progress.abandonWaits();
    const leftovers = await end();
    listener.cleaned?.(leftovers);
  }
}
