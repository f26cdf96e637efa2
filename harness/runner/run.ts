import { messageOf } from '../base/errors.ts';
import { checkOutputFolder } from '../output/output-folder.ts';
import type { Invocation } from '../provision/invocation.ts';
import type { Target } from '../provision/target.ts';
import { failureText } from '../report/terminal.ts';
import { printable } from '../report/untrusted.ts';
import type { Results } from '../results/schema.ts';
import { shardOf } from '../results/shards.ts';
import type { Run } from '../sandbox/run.ts';
import type { Task, TaskOutcome, WorkerMessage } from '../worker/messages.ts';
import { beginRun, sayLeftovers, setUpFromConfig } from './lifecycle.ts';
import type { RunOptions } from './options.ts';
import { planFor, taskFor } from './plan.ts';
import { rerunCommand } from './rerun-command.ts';
import { requireSameCluster } from './retry.ts';
import { Tally, type RunRequest } from './tally.ts';
import { obtainTarget } from './targets.ts';
import { startWorker } from './worker-process.ts';

/** What a command does with a run as it goes. */
interface Collector {
  /** May refuse the cluster, before anything is written to it. */
  accept?(target: Target): Promise<void> | undefined;
  /** Nothing can refuse the run any more, and its checks are about to start. */
  begin?(run: Run): Promise<void>;
  add(task: Task, outcome: TaskOutcome): void;
  addLeftovers(leftovers: string[]): void;
}

/** The stages of a run. Each round of `--repeat` is a run of its own, on the one cluster. */
export async function runStages(
  invocation: Invocation,
  options: RunOptions,
  rounds: Task[][],
  collector: Collector,
): Promise<void> {
  const { progress, signal } = invocation;
  // 1. The worker loads the checks while the cluster starts, unless they must find what the config's set-up leaves.
  let worker = options.config.setUp ? undefined : startWorker(rounds[0] ?? [], signal);
  let cluster: Awaited<ReturnType<typeof obtainTarget>> | undefined;
  try {
    // 2. The cluster that is named, a kept one or a new one.
    cluster = await obtainTarget(invocation, options, rounds.flat());
    await collector.accept?.(cluster.target);
    for (const tasks of rounds) {
      if (signal.aborted) return;
      // 3. The run's namespace and lease.
      const disposable = cluster.target.disposable && tasks === rounds.at(-1);
      const { run, end } = await beginRun(invocation, { ...cluster.target, disposable }, options);
      try {
        // 4. The config's set-up.
        await setUpFromConfig(invocation, run, options.config);
        if (signal.aborted) return;
        // 5. The checks, which worker/main.ts runs.
        await collector.begin?.(run);
        progress.expect(tasks.length);
        worker ??= startWorker(tasks, signal);
        await worker.run({
          plan: planFor(run, tasks, options),
          lendLogin: run.client.connection.lendLogin,
          receive: (message) => receive(message, invocation, tasks, collector),
        });
        worker = undefined;
      } finally {
        // 6. Clean-up, whatever happened.
        progress.abandonWaits();
        collector.addLeftovers(await end());
      }
    }
  } finally {
    // 7. A cluster that was started for this is removed, or kept.
    await worker?.dismiss();
    await cluster?.release();
  }
}

function receive(message: WorkerMessage, { progress }: Invocation, tasks: Task[], collector: Collector): void {
  if (message.type === 'say') progress.say(printable(message.line));
  if (message.type === 'waiting') progress.waiting(message.key, message.waitingFor);
  if (message.type !== 'ended') return;
  if (message.provisional) progress.putOff(message.key, message.result);
  else progress.finished(message.key, message.result);
  const task = tasks.find(({ key }) => key === message.key);
  if (task) collector.add(task, message);
}

/** In a longer run, the particulars of its many known bugs would bury those of a failure. The report has them. */
const fewChecks = 20;

/** Takes checks through the stages, and fills the output folder. An interrupted run gives its results so far. */
export async function runChecks(invocation: Invocation, options: RunOptions, request: RunRequest): Promise<Results> {
  const { progress, signal } = invocation;
  const { out, shard, repeat = 1 } = options;
  const checks = shard ? shardOf(request.checks, shard) : request.checks;
  const rounds = Array.from({ length: repeat }, (_, index) =>
    checks.map((check) => ({
      ...taskFor(check, rerunCommand(check, options), options.config.knownBugs),
      ...(repeat > 1 && {
        key: `${check.id} (round ${index + 1})`,
        evidence: `evidence/${check.id}/round-${index + 1}`,
      }),
    })),
  );
  const toldInFull = ['fail', 'inconclusive', ...(checks.length <= fewChecks ? ['known-bug'] : [])];
  const tally = new Tally(request, options);
  const collector: Collector = {
    accept: (target) => request.retry && requireSameCluster(request.retry.cluster, target, out),
    begin: ({ runId, identity }) => tally.begin({ runId, cluster: identity }),
    add(_, { result, provisional }) {
      tally.add(result);
      if (!provisional && toldInFull.includes(result.verdict)) progress.say(`\n${failureText(result, out)}\n`);
    },
    addLeftovers: (leftovers) => void tally.leftovers.push(...leftovers),
  };

  await checkOutputFolder(out);
  let results: Results | undefined;
  try {
    await runStages(invocation, options, rounds, collector).catch(async (error: unknown) => {
      // The error at hand says more than a failure to save would.
      await tally.end('interrupted').catch((failure: unknown) => progress.say(messageOf(failure)));
      throw error;
    });
    results = await tally.end(signal.aborted ? 'interrupted' : 'finished');
  } finally {
    // With no results, no summary is going to name them.
    if (!results) sayLeftovers(invocation, tally.leftovers);
  }
  if (!results) throw signal.reason;
  return results;
}
