import { setTimeout as sleep } from 'node:timers/promises';
import { currentStep } from '../judge/step-context.ts';
import { timeouts } from '../observe/timeouts.ts';
import { labelOf, type Write, type WriteLog } from './write-log.ts';

/** An operator that has changed nothing for this long is not going to. It outlasts a requeue after a minute. */
export const idleMs = 65_000;
/** However busy it is. */
const longestWaitMs = 180_000;
/** Between two writes of one piece of work. */
export const quietMs = 1500;
/** An object that is changed more often than this within one wait says nothing of whether the work is done. */
const restless = 10;

/** Follows what the operator writes about the sample, and waits for as long as it is at work. */
export class Activity {
  readonly writes: Write[] = [];

  constructor(
    readonly log: WriteLog,
    private readonly stopped: AbortSignal,
    /** Sees each write once, and says whether it is about the sample. */
    private readonly take: (write: Write) => Promise<boolean>,
  ) {}

  /** Those from this place in `writes` on that changed something. */
  changesFrom(start: number): Write[] {
    return this.writes.slice(start).filter(({ idle, refused }) => !idle && !refused);
  }

  /** Resolves to whether the test came to hold before the operator fell idle. The test is told how long it has been quiet. */
  async until(what: string, test: (quietForMs: number) => unknown, patienceMs: number = idleMs): Promise<boolean> {
    currentStep().announce(what);
    const began = Date.now();
    const changes = new Map<string, number>();
    for (let changedAt = began; ;) {
      const start = this.writes.length;
      for (const write of await this.log.look()) if (await this.take(write)) this.writes.push(write);
      for (const label of this.changesFrom(start).map(labelOf)) {
        changes.set(label, (changes.get(label) ?? 0) + 1);
        if ((changes.get(label) ?? 0) <= restless) changedAt = Date.now();
      }
      const quietForMs = Date.now() - changedAt;
      if (await test(quietForMs)) return true;
      if (quietForMs > patienceMs || Date.now() - began > longestWaitMs + patienceMs) return false;
      await sleep(Math.min(timeouts.nudge, Math.max(timeouts.poll, quietForMs / 8)), undefined, {
        signal: this.stopped,
      });
    }
  }

  async rest(forMs: number = quietMs): Promise<void> {
    await this.until('the operator to finish', (quietForMs) => quietForMs >= forMs);
  }

  /** Resolves to the writes of this long a stretch. */
  async during(ms: number, what: string): Promise<Write[]> {
    const [start, end] = [this.writes.length, Date.now() + ms];
    await this.until(what, () => Date.now() >= end, ms);
    return this.writes.slice(start);
  }
}
