import pLimit, { type LimitFunction } from 'p-limit';
import type { Load, Pace } from './pace/pace.ts';

export interface Schedulable<T> extends Load {
  /** Resolves to the names of the things that the work cannot share. */
  prepare(): Promise<string[]>;
  run(): Promise<T>;
}

interface Lock {
  hold: LimitFunction;
  /** Of all the work that has it or waits for it. */
  seconds: number;
}

/** Runs work as the pace allows. Work that waits for a shared thing holds nobody else up. */
export class Scheduler {
  private readonly locks = new Map<string, Lock>();

  constructor(private readonly pace: Pace) {}

  /** `afterwards` is not paced, but keeps the locks: a rival must find a shared thing put back as it was. */
  async schedule<T>(work: Schedulable<T>, afterwards: (result: T) => Promise<void>): Promise<T> {
    const exclusive = await this.pace.prepare(work, () => work.prepare());
    // Everyone takes locks in the same order, so no two can wait for each other.
    const locks = [...new Set(exclusive)].toSorted().map((name) => this.lockOf(name));
    const load = {
      ...work,
      // A queue of short checks takes as long as one long check, and must start as early.
      get seconds(): number {
        return Math.max(work.seconds, ...locks.map(({ seconds }) => seconds));
      },
    };
    for (const lock of locks) lock.seconds += work.seconds;
    return holding(locks, async () => {
      const result = await this.pace.run(load, () => work.run());
      await afterwards(result);
      return result;
    }).finally(() => {
      for (const lock of locks) lock.seconds -= work.seconds;
    });
  }

  private lockOf(name: string): Lock {
    const lock = this.locks.get(name) ?? { hold: pLimit(1), seconds: 0 };
    this.locks.set(name, lock);
    return lock;
  }
}

function holding<T>([lock, ...others]: Lock[], work: () => Promise<T>): Promise<T> {
  return lock ? lock.hold(() => holding(others, work)) : work();
}
