import pLimit, { type LimitFunction } from 'p-limit';

export interface Schedulable<T> {
  /** Resolves to the names of the things that the work cannot share. */
  prepare(): Promise<string[]>;
  run(): Promise<T>;
}

/** Runs so many pieces of work at once, in the order given. Work that waits for a shared thing holds no slot. */
export class Scheduler {
  private readonly slots: LimitFunction;
  private readonly locks = new Map<string, LimitFunction>();

  constructor(parallel: number) {
    this.slots = pLimit(parallel);
  }

  async schedule<T>(work: Schedulable<T>): Promise<T> {
    const first = await this.slots(async () => {
      const exclusive = await work.prepare();
      return exclusive.length > 0 ? { exclusive } : { result: await work.run() };
    });
    if (!first.exclusive) return first.result;
    // Everyone takes locks in the same order, so no two can wait for each other.
    return this.holding([...new Set(first.exclusive)].toSorted(), () => this.slots(() => work.run()));
  }

  private holding<T>([name, ...others]: string[], work: () => Promise<T>): Promise<T> {
    if (name === undefined) return work();
    const lock = this.locks.get(name) ?? pLimit(1);
    this.locks.set(name, lock);
    return lock(() => this.holding(others, work));
  }
}
