import pLimit, { type LimitFunction } from 'p-limit';
import type { Load, Pace } from './pace/pace.ts';

export interface Schedulable<T> extends Load {
  /** Resolves to the names of the things that the work cannot share. */
  prepare(): Promise<string[]>;
  run(): Promise<T>;
}

/** Runs work as the pace allows. Work that waits for a shared thing holds nobody else up. */
export class Scheduler {
  private readonly locks = new Map<string, LimitFunction>();

  constructor(private readonly pace: Pace) {}

  /** `afterwards` is not paced, but keeps the locks: a rival must find a shared thing put back as it was. */
  async schedule<T>(work: Schedulable<T>, afterwards: (result: T) => Promise<void>): Promise<T> {
    const exclusive = await this.pace.expecting(work, work.prepare());
    // Everyone takes locks in the same order, so no two can wait for each other.
    return this.holding([...new Set(exclusive)].toSorted(), async () => {
      const result = await this.pace.run(work, () => work.run());
      await afterwards(result);
      return result;
    });
  }

  private holding<T>([name, ...others]: string[], work: () => Promise<T>): Promise<T> {
    if (name === undefined) return work();
    const lock = this.locks.get(name) ?? pLimit(1);
    this.locks.set(name, lock);
    return lock(() => this.holding(others, work));
  }
}
