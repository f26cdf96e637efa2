import { faultsOf, isControlPlaneOnly, sharersOf, type LoadedCheck } from '../check/check.ts';
import type { Cluster } from '../check/cluster.ts';
import type { NextStep } from '../judge/next-steps.ts';
import type { CheckResult } from '../results/schema.ts';
import { meritsSecondAttempt } from '../results/verdicts.ts';
import type { Plan, Task, TaskOutcome, WorkerMessage } from './messages.ts';
import { Pace } from './pace/pace.ts';
import { startedPods, startingPods, startsPods } from './pace/pod-starts.ts';
import { Scheduler } from './scheduler.ts';
import { openSpare } from './spare.ts';
import type { StrayErrors } from './stray-errors.ts';
import { TaskAttempt } from './task-attempt.ts';
import { Turns, type Turn } from './turns.ts';

/** A cluster, with the order and pace of the tasks on it. Those of one lane neither wait for nor disturb another's. */
interface Lane {
  cluster: Promise<Cluster>;
  scheduler: Scheduler;
  firstTurns: Turns;
  secondTurns: Turns;
}

/**
 * Attempts each task once. When all have ended and the cluster is quiet, it attempts again the inconclusive ones whose
 * cause may have passed.
 */
export class Attempts {
  private readonly main: Lane;
  private spare?: Lane;

  constructor(
    private readonly plan: Plan,
    private readonly cluster: Cluster,
    private readonly strays: StrayErrors,
    private readonly tell: (message: WorkerMessage) => unknown,
  ) {
    this.main = this.laneOn(Promise.resolve(cluster));
  }

  /** Returns the way to run the task. Every task must be entered before any is run. */
  enter(check: LoadedCheck, task: Task): () => Promise<TaskOutcome> {
    const sharers = sharersOf(check, faultsOf(check)[task.faultIndex ?? -1]);
    const lane = this.laneFor(check);
    const firstTurn = lane.firstTurns.reserve(sharers);
    return async () => {
      let secondTurn: Turn | undefined;
      const first = await firstTurn(() =>
        this.attempt(lane, check, task, (outcome, causes) => {
          if (this.plan.secondAttempt && meritsSecondAttempt(outcome.result) && causes.some(({ lasting }) => !lasting))
            secondTurn = lane.secondTurns.reserve(sharers);
          return { ...outcome, provisional: secondTurn !== undefined };
        }),
      );
      if (!secondTurn) return first;
      await Promise.all([this.main.firstTurns.over(), this.spare?.firstTurns.over()]);
      (await this.clusterOf(lane)).forgetFailures();
      const { verdict, reason, remedy, durationMs, judgements, timeline, evidence, evidenceFiles } = first.result;
      const firstAttempt = { verdict, reason, remedy, durationMs, judgements, timeline, evidence, evidenceFiles };
      const again = { ...task, evidence: `${task.evidence}/second-attempt` };
      return secondTurn(() =>
        this.attempt(lane, check, again, (outcome, [cause]) => {
          const result = { ...outcome.result, firstAttempt };
          const isAlike = cause && cause.remedy === remedy && stoppedAt(result) === stoppedAt(first.result);
          return { ...outcome, result: isAlike ? { ...result, remedy: remedyWhenRepeated(cause) } : result };
        }),
      );
    };
  }

  async close(): Promise<void> {
    await this.spare?.cluster.then(
      (spare) => spare.close(),
      () => undefined,
    );
  }

  private laneOn(cluster: Promise<Cluster>): Lane {
    const scheduler = new Scheduler(new Pace(this.plan.parallel));
    return { cluster, scheduler, firstTurns: new Turns(), secondTurns: new Turns() };
  }

  private laneFor(check: LoadedCheck): Lane {
    if (!isControlPlaneOnly(check) || this.plan.run.target.provider !== 'kind') return this.main;
    if (this.spare) return this.spare;
    const opening = openSpare(this.cluster);
    // Each of its tasks reports a failure as its own.
    opening.catch(() => undefined);
    return (this.spare = this.laneOn(opening));
  }

  /** A task whose cluster did not start gets no further than its preparation, for which any cluster will do. */
  private clusterOf({ cluster }: Lane): Promise<Cluster> {
    return cluster.catch(() => this.cluster);
  }

  private async attempt(
    lane: Lane,
    check: LoadedCheck,
    task: Task,
    amend: (outcome: TaskOutcome, causes: NextStep[]) => TaskOutcome,
  ): Promise<TaskOutcome> {
    const { plan, strays, tell } = this;
    const cluster = await this.clusterOf(lane);
    const { key } = task;
    const attempt = new TaskAttempt(cluster, check, task, plan.out, (waitingFor) =>
      tell({ type: 'waiting', key, waitingFor }),
    );
    return lane.scheduler.schedule(
      {
        seconds: check.seconds,
        startsPods: !cluster.spare && startsPods(check),
        opened: attempt.opened,
        startingPods: () => startingPods(attempt.recorder),
        startedPods: () => startedPods(attempt.recorder),
        prepare: () => attempt.prepare(lane.cluster),
        run: () =>
          strays.within(key, (crashed) => attempt.run(crashed)).then((outcome) => amend(outcome, attempt.nextSteps)),
      },
      (outcome) => {
        tell({ type: 'ended', key, ...outcome });
        // What a first attempt left running would be in the way of the second.
        return attempt.tidy(outcome.provisional ? 'namespace' : cluster.spare ? 'pods' : plan.removal);
      },
    );
  }
}

function remedyWhenRepeated({ remedy, ifRepeated = remedy }: NextStep): string {
  return `Two attempts ended alike, the second after the other checks had ended. ${ifRepeated}`;
}

/** A reason holds names that are new each time, so attempts are compared by the step that did not hold. */
function stoppedAt({ timeline }: CheckResult): string | undefined {
  return timeline.steps.find(({ held }) => !held)?.name;
}
