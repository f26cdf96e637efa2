import { sharersOf, faultsOf, type LoadedCheck } from '../check/check.ts';
import type { Cluster } from '../check/cluster.ts';
import type { NextStep } from '../judge/next-steps.ts';
import type { CheckResult } from '../results/schema.ts';
import { meritsSecondAttempt } from '../results/verdicts.ts';
import type { Plan, Task, TaskOutcome, WorkerMessage } from './messages.ts';
import { Pace } from './pace/pace.ts';
import { startedPods, startingPods, startsPods } from './pace/pod-starts.ts';
import { Scheduler } from './scheduler.ts';
import type { StrayErrors } from './stray-errors.ts';
import { TaskAttempt } from './task-attempt.ts';
import { Turns, type Turn } from './turns.ts';

/**
 * Attempts each task once. When all have ended and the cluster is quiet, it attempts again the inconclusive ones whose
 * cause may have passed.
 */
export class Attempts {
  private readonly scheduler: Scheduler;
  private readonly firstTurns = new Turns();
  private readonly secondTurns = new Turns();

  constructor(
    private readonly plan: Plan,
    private readonly cluster: Cluster,
    private readonly strays: StrayErrors,
    private readonly tell: (message: WorkerMessage) => unknown,
  ) {
    this.scheduler = new Scheduler(new Pace(plan.parallel));
  }

  /** Returns the way to run the task. Every task must be entered before any is run. */
  enter(check: LoadedCheck, task: Task): () => Promise<TaskOutcome> {
    const sharers = sharersOf(check, faultsOf(check)[task.faultIndex ?? -1]);
    const firstTurn = this.firstTurns.reserve(sharers);
    return async () => {
      let secondTurn: Turn | undefined;
      const first = await firstTurn(() =>
        this.attempt(check, task, (outcome, causes) => {
          if (this.plan.secondAttempt && meritsSecondAttempt(outcome.result) && causes.some(({ lasting }) => !lasting))
            secondTurn = this.secondTurns.reserve(sharers);
          return { ...outcome, provisional: secondTurn !== undefined };
        }),
      );
      if (!secondTurn) return first;
      await this.firstTurns.over();
      this.cluster.forgetFailures();
      const { verdict, reason, remedy, durationMs, judgements, timeline, evidence, evidenceFiles } = first.result;
      const firstAttempt = { verdict, reason, remedy, durationMs, judgements, timeline, evidence, evidenceFiles };
      const again = { ...task, evidence: `${task.evidence}/second-attempt` };
      return secondTurn(() =>
        this.attempt(check, again, (outcome, [cause]) => {
          const result = { ...outcome.result, firstAttempt };
          const isAlike = cause && cause.remedy === remedy && stoppedAt(result) === stoppedAt(first.result);
          return { ...outcome, result: isAlike ? { ...result, remedy: remedyWhenRepeated(cause) } : result };
        }),
      );
    };
  }

  private attempt(
    check: LoadedCheck,
    task: Task,
    amend: (outcome: TaskOutcome, causes: NextStep[]) => TaskOutcome,
  ): Promise<TaskOutcome> {
    const { cluster, plan, strays, tell } = this;
    const { key } = task;
    const attempt = new TaskAttempt(cluster, check, task, plan.out, (waitingFor) =>
      tell({ type: 'waiting', key, waitingFor }),
    );
    return this.scheduler.schedule(
      {
        seconds: check.seconds,
        startsPods: startsPods(check),
        opened: attempt.opened,
        startingPods: () => startingPods(attempt.recorder),
        startedPods: () => startedPods(attempt.recorder),
        prepare: () => attempt.prepare(),
        run: () =>
          strays.within(key, (crashed) => attempt.run(crashed)).then((outcome) => amend(outcome, attempt.nextSteps)),
      },
      (outcome) => {
        tell({ type: 'ended', key, ...outcome });
        // What a first attempt left running would be in the way of the second.
        return attempt.tidy(outcome.provisional ? 'namespace' : plan.removal);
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
