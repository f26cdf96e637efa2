/** Runs work when its turn has come. */
export type Turn = <T>(work: () => Promise<T>) => Promise<T>;

/** Gives the cluster to one company at a time: first all who can share it, then each that must be by itself. */
export class Turns {
  /** By company, in the order of their turns, when each member's work ends. */
  private readonly companies = new Map<string | symbol | undefined, Promise<void>[]>([[undefined, []]]);

  /** All must reserve before any takes its turn, and all that reserve must take it. */
  reserve(company: true | string | undefined): Turn {
    const key = company === true ? Symbol('alone') : company;
    let ended = (): void => undefined;
    this.companies.set(key, [...(this.companies.get(key) ?? []), new Promise((resolve) => (ended = resolve))]);
    return async (work) => {
      const earlier = [...this.companies.values()].slice(0, [...this.companies.keys()].indexOf(key));
      await Promise.all(earlier.flat());
      return work().finally(ended);
    };
  }

  async over(): Promise<void> {
    await Promise.all([...this.companies.values()].flat());
  }
}
