/** Runs work when its turn has come. */
export type Turn = <T>(work: () => Promise<T>) => Promise<T>;

/** Gives the cluster to one group of tasks at a time: first all who can share it, then each that must be by itself. */
export class Turns {
  /** By group, in the order of their turns, when each member's work ends. */
  private readonly groups = new Map<string | symbol | undefined, Promise<void>[]>([[undefined, []]]);

  /** All must reserve before any takes its turn, and all that reserve must take it. */
  reserve(sharers: true | string | undefined): Turn {
    const key = sharers === true ? Symbol('alone') : sharers;
    let ended = (): void => undefined;
    this.groups.set(key, [...(this.groups.get(key) ?? []), new Promise((resolve) => (ended = resolve))]);
    return async (work) => {
      const earlier = [...this.groups.values()].slice(0, [...this.groups.keys()].indexOf(key));
      await Promise.all(earlier.flat());
      return work().finally(ended);
    };
  }

  async over(): Promise<void> {
    await Promise.all([...this.groups.values()].flat());
  }
}
