import type { LoadedCheck } from '../author/check.ts';
import { suiteVersion } from '../base/suite-version.ts';
import type { Invocation } from '../provision/invocation.ts';
import { failureText } from '../report/terminal.ts';
import { schemaVersion, type CheckResult, type Results } from '../results/schema.ts';
import { shardOf } from '../results/shards.ts';
import { foldRepeats } from '../results/verdicts.ts';
import type { RunOptions } from './options.ts';
import { clearOutputFolder, writeReports } from './output-folder.ts';
import { taskFor, type Task } from './plan.ts';
import { rerunCommand } from './rerun.ts';
import { writeResults } from './results-file.ts';
import { runTasks, type RunListener } from './run-tasks.ts';
import { withTarget } from './targets.ts';

/** Gets a cluster, runs the checks on it, and fills the output folder. An interrupted run gives its results so far. */
export async function runChecks(
  invocation: Invocation,
  selected: LoadedCheck[],
  options: RunOptions,
): Promise<Results> {
  const { progress, signal } = invocation;
  const { out, shard, repeat = 1 } = options;
  const checks = shard ? shardOf(selected, shard) : selected;
  const tally = new Tally(selected, options);
  const listener: RunListener = {
    async started({ runId, identity }) {
      if (options.failed && !tally.saved) await clearOutputFolder(out);
      tally.begin(runId, identity);
    },
    cleaned: (leftovers) => tally.addLeftovers(leftovers),
    finished(_, { result }) {
      tally.add(result);
      if (result.verdict !== 'pass' && result.verdict !== 'skipped') progress.say(`\n${failureText(result, out)}\n`);
    },
  };
  const tasksOf = (round: number): Task[] =>
    checks.map((check) => ({
      ...taskFor(check, rerunCommand(check, options), options.config.knownBugs),
      ...(repeat > 1 && { key: `${check.id} (round ${round})`, evidence: `evidence/${check.id}/round-${round}` }),
    }));

  if (!options.failed) await clearOutputFolder(out);
  let finished = false;
  try {
    await withTarget(invocation, options, async (target) => {
      for (let round = 1; round <= repeat && !signal.aborted; round += 1) {
        const disposable = target.disposable && round === repeat;
        await runTasks(invocation, { ...target, disposable }, tasksOf(round), options, listener);
      }
    });
    finished = !signal.aborted;
  } finally {
    const results = tally.save(finished ? 'finished' : 'interrupted');
    if (results) await writeReports(out, results, options);
  }
  if (!tally.saved) throw signal.reason;
  return tally.saved;
}

/** Keeps results.json up to date after every check, so that even a killed run leaves what it had. */
class Tally {
  saved?: Results;
  private readonly began = new Date();
  private readonly rounds = new Map<string, CheckResult[]>();
  private readonly leftovers: string[] = [];
  private run?: Pick<Results, 'runId' | 'cluster'>;

  constructor(
    private readonly selected: LoadedCheck[],
    private readonly options: RunOptions,
  ) {}

  begin(runId: string, cluster: Results['cluster']): void {
    this.run ??= { runId, cluster };
    this.save('running');
  }

  add(result: CheckResult): void {
    this.rounds.set(result.id, [...(this.rounds.get(result.id) ?? []), result]);
    this.save('running');
  }

  addLeftovers(leftovers: string[]): void {
    this.leftovers.push(...leftovers);
  }

  save(ended: Results['ended']): Results | undefined {
    if (!this.run) return undefined;
    const selected = this.selected.map(({ id }) => id);
    this.saved = {
      schemaVersion,
      suiteVersion,
      ...this.run,
      startedAt: this.began.toISOString(),
      durationMs: Date.now() - this.began.getTime(),
      ended,
      selected,
      shard: this.options.shard,
      checks: selected.flatMap((id) => (this.rounds.has(id) ? [foldRepeats(this.rounds.get(id) ?? [])] : [])),
      leftovers: this.leftovers,
    };
    writeResults(this.options.out, this.saved);
    return this.saved;
  }
}
