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

  /** `afterwards` holds no slot, but keeps the locks: a rival must find a shared thing put back as it was. */
  async schedule<T>(work: Schedulable<T>, afterwards: (result: T) => Promise<void>): Promise<T> {
    const finish = (result: T): Promise<T> => afterwards(result).then(() => result);
    const first = await this.slots(async () => {
      const exclusive = await work.prepare();
      return exclusive.length > 0 ? { exclusive } : { result: await work.run() };
    });
    if (!first.exclusive) return finish(first.result);
    // Everyone takes locks in the same order, so no two can wait for each other.
    return this.holding([...new Set(first.exclusive)].toSorted(), () => this.slots(() => work.run()).then(finish));
  }

  private holding<T>([name, ...others]: string[], work: () => Promise<T>): Promise<T> {
    if (name === undefined) return work();
    const lock = this.locks.get(name) ?? pLimit(1);
    this.locks.set(name, lock);
    return lock(() => this.holding(others, work));
  }
}

/** About how long a quiet node takes to start a pod. Among twenty other checks' pods, it takes twice that. */
const podStartMs = 3000;

/** How long the longest work gets the cluster to itself: half its lead, so that it is still the last to end. */
export function headStartMs([longest, next]: { seconds: number }[]): number {
  return longest && next ? Math.min(podStartMs, ((longest.seconds - next.seconds) * 1000) / 2) : 0;
}
