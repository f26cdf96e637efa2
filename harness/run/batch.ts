import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import type { LoadedConfig } from '../catalogue/config.ts';
import type { RunSettings } from '../check/run-context.ts';
import type { Setup } from '../cluster/machine.ts';
import type { Progress } from '../report/progress.ts';
import type { CheckResult } from '../results/schema.ts';
import type { Task } from './plan.ts';
import { Session, type SessionOptions } from './session.ts';
import type { Venue } from './venue.ts';
import { runWorker } from './worker.ts';

/** What a command brings to whatever it runs. */
export interface Invocation extends Setup {
  progress: Progress;
  config: LoadedConfig;
}

export interface BatchOptions extends SessionOptions {
  out: string;
  parallel?: number;
}

export interface BatchListener {
  started?(settings: RunSettings): Promise<void>;
  finished(task: Task, result: CheckResult): void;
  cleaned?(leftovers: string[]): void;
}

/** Checks mostly wait. Ten a core keep a node busy starting pods without making the kubelet miss its windows. */
export const defaultParallel = Math.min(32, 10 * availableParallelism());

/** Up to about this many checks leave fewer idle pods than kind's two nodes hold, which is 220. */
const checksThatFit = 50;

/** Runs tasks as one run: a lease, a worker, then clean-up whatever happened. */
export async function runBatch(
  invocation: Invocation,
  venue: Venue,
  tasks: Task[],
  options: BatchOptions,
  listener: BatchListener,
): Promise<void> {
  const { progress, signal, config } = invocation;
  const session = await Session.open(invocation, venue, options);
  try {
    await listener.started?.(session.settings);
    await session.setUp(config);
    progress.expect(tasks.length);
    const plan = {
      settings: session.settings,
      tasks,
      parallel: options.parallel ?? defaultParallel,
      outFolder: resolve(options.out),
      // Deleting a namespace costs the cluster more than most checks do.
      deleteNamespaces: !venue.disposable || tasks.length > checksThatFit,
    };
    await runWorker(plan, signal, (message) => {
      if ('waitingFor' in message) return progress.waiting(message.key, message.waitingFor);
      progress.finished(message.key, message.result);
      const task = tasks.find(({ key }) => key === message.key);
      if (task) listener.finished(task, message.result);
    });
  } finally {
    progress.abandonWaits();
    const leftovers = await session.close();
    listener.cleaned?.(leftovers);
  }
}
