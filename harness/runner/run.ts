import { messageOf } from '../base/errors.ts';
import type { Runnable } from '../catalogue/catalogue.ts';
import { checkOutputFolder } from '../output/output-folder.ts';
import type { Invocation } from '../provision/invocation.ts';
import { failureText } from '../report/terminal.ts';
import type { CheckResult, Results } from '../results/schema.ts';
import { shardOf } from '../results/shards.ts';
import { taskFor, type Task } from '../worker/messages.ts';
import type { RunOptions } from './options.ts';
import { rerunCommand } from './rerun-command.ts';
import { requireSameCluster, type Retry } from './retry.ts';
import { runTasks, withEarlyWorker, type RunListener } from './run-tasks.ts';
import { Tally } from './tally.ts';
import { withTarget } from './targets.ts';

/** In a longer run, the particulars of its many known bugs would bury those of a failure. The report has them. */
const fewChecks = 20;

/**
 * Gets a cluster, runs the checks on it, and fills the output folder. An interrupted run gives its results so far.
 * What a `retry` leaves outstanding stays among them.
 */
export async function runChecks(
  invocation: Invocation,
  selected: Runnable[],
  options: RunOptions,
  retry?: Retry,
): Promise<Results> {
  const { progress, signal } = invocation;
  const { out, shard, repeat = 1 } = options;
  const checks = shard ? shardOf(selected, shard) : selected;
  const tally = new Tally(selected, options, retry);
  const isToldInFull = ({ verdict }: CheckResult): boolean =>
    verdict === 'known-bug' ? checks.length <= fewChecks : verdict === 'fail' || verdict === 'inconclusive';
  const listener: RunListener = {
    started: ({ runId, identity }) => tally.begin({ runId, cluster: identity }),
    cleaned: (leftovers) => void tally.leftovers.push(...leftovers),
    finished(_, { result, provisional }) {
      tally.add(result);
      if (provisional) return;
      if (isToldInFull(result)) progress.say(`\n${failureText(result, out)}\n`);
    },
  };
  const tasksOf = (round: number): Task[] =>
    checks.map((check) => ({
      ...taskFor(check, rerunCommand(check, options), options.config.knownBugs),
      ...(repeat > 1 && { key: `${check.id} (round ${round})`, evidence: `evidence/${check.id}/round-${round}` }),
    }));

  await checkOutputFolder(out);
  try {
    await withEarlyWorker(invocation, tasksOf(1), options, (earlyWorker) =>
      withTarget(invocation, options, async (target) => {
        if (retry) await requireSameCluster(retry.cluster, target, out);
        for (let round = 1; round <= repeat && !signal.aborted; round += 1) {
          const disposable = target.disposable && round === repeat;
          const worker = round === 1 ? earlyWorker : undefined;
          await runTasks(invocation, { ...target, disposable }, tasksOf(round), options, listener, worker);
        }
      }),
    );
  } catch (error) {
    // The error at hand says more than a failure to save would.
    await tally.end('interrupted').catch((failure: unknown) => progress.say(messageOf(failure)));
    throw error;
  }
  const results = await tally.end(signal.aborted ? 'interrupted' : 'finished').catch((error: unknown) => {
    for (const leftover of tally.leftovers) progress.say(`Left over: ${leftover}`);
    throw error;
  });
  if (!results) throw signal.reason;
  return results;
}
