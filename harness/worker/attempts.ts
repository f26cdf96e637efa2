import pLimit, { type LimitFunction } from 'p-limit';
import type { LoadedCheck } from '../check/check.ts';
import type { Cluster } from '../check/cluster.ts';
import type { NextStep } from '../judge/next-steps.ts';
import type { CheckResult } from '../results/schema.ts';
import { meritsSecondAttempt } from '../results/verdicts.ts';
import type { Plan, Task, TaskOutcome, WorkerMessage } from './messages.ts';
import { startedPods, startingPods, startsPods } from './pace/pod-starts.ts';
import type { StrayErrors } from './stray-errors.ts';
import { TaskAttempt } from './task-attempt.ts';
import type { Turn } from './turns.ts';
import { Venues, type Venue } from './venues.ts';

/**
 * Attempts each task once. When all have ended and the cluster is quiet, it attempts again the inconclusive ones whose
 * cause may have passed.
 */
export class Attempts {
  private readonly venues: Venues;
  /** Each venue has its own pace, but --parallel counts the checks of all. */
  private readonly limit: LimitFunction;

  constructor(
    private readonly plan: Plan,
    cluster: Cluster,
    private readonly strays: StrayErrors,
    private readonly tell: (message: WorkerMessage) => unknown,
  ) {
    this.venues = new Venues(plan, cluster);
    this.limit = pLimit(plan.parallel);
  }

  /** Returns the way to run the task. Every task must be entered before any is run. */
  enter(check: LoadedCheck, task: Task): () => Promise<TaskOutcome> {
    const { venue, claim } = this.venues.of(check, task);
    const firstTurn = venue.firstTurns.reserve(claim);
    return async () => {
      let secondTurn: Turn | undefined;
      const first = await firstTurn(() =>
        this.attempt(venue, check, task, (outcome, causes) => {
          if (this.plan.secondAttempt && meritsSecondAttempt(outcome.result) && causes.some(({ lasting }) => !lasting))
            secondTurn = venue.secondTurns.reserve(claim);
          return { ...outcome, provisional: secondTurn !== undefined };
        }),
      );
      if (!secondTurn) return first;
      await this.venues.firstTurnsOver();
      (await this.venues.clusterOf(venue)).forgetFailures();
      const { verdict, reason, remedy, durationMs, judgements, timeline, evidence, evidenceFiles } = first.result;
      const firstAttempt = { verdict, reason, remedy, durationMs, judgements, timeline, evidence, evidenceFiles };
      const again = { ...task, evidence: `${task.evidence}/second-attempt` };
      return secondTurn(() =>
        this.attempt(venue, check, again, (outcome, [cause]) => {
          const result = { ...outcome.result, firstAttempt };
          const isAlike = cause && cause.remedy === remedy && stoppedAt(result) === stoppedAt(first.result);
          return { ...outcome, result: isAlike ? { ...result, remedy: remedyWhenRepeated(cause) } : result };
        }),
      );
    };
  }

  close(): Promise<void> {
    return this.venues.close();
  }

  private async attempt(
    venue: Venue,
    check: LoadedCheck,
    task: Task,
    amend: (outcome: TaskOutcome, causes: NextStep[]) => TaskOutcome,
  ): Promise<TaskOutcome> {
    const { plan, strays, tell } = this;
    const cluster = await this.venues.clusterOf(venue);
    const { key } = task;
    const attempt = new TaskAttempt(cluster, check, task, plan.out, (waitingFor) =>
      tell({ type: 'waiting', key, waitingFor }),
    );
    return venue.scheduler.schedule(
      {
        seconds: check.seconds,
        startsPods: !cluster.spare && startsPods(check),
        opened: attempt.opened,
        startingPods: () => startingPods(attempt.recorder),
        startedPods: () => startedPods(attempt.recorder),
        prepare: () => attempt.prepare(venue.cluster),
        run: () =>
          this.limit(() => strays.within(key, (crashed) => attempt.run(crashed))).then((outcome) =>
            amend(outcome, attempt.nextSteps),
          ),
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
