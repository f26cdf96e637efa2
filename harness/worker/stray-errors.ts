import { AsyncLocalStorage } from 'node:async_hooks';
import { messageOf } from '../base/errors.ts';
import { nextSteps } from '../judge/next-steps.ts';
import { Inconclusive } from '../judge/outcomes.ts';

/** Catches what no `await` in the worker does, and traces it to the check that set it off. */
export class StrayErrors {
  private readonly owner = new AsyncLocalStorage<{ key: string; stop: (error: Error) => void }>();

  /** vitest leaves these events to any other listener. */
  listen(report: (description: string) => void): void {
    const caught = (error: unknown): void => {
      const owner = this.owner.getStore();
      owner?.stop(new Inconclusive(`nothing caught this error: ${messageOf(error)}`, nextSteps.unawaited));
      report(`${owner?.key ?? 'outside any check'}: ${messageOf(error)}`);
    };
    process.on('uncaughtException', caught).on('unhandledRejection', caught);
  }

  /** The work is given a promise that rejects on its first stray error, after which it might otherwise never end. */
  within<T>(key: string, work: (crashed: Promise<never>) => Promise<T>): Promise<T> {
    let stop: (error: Error) => void = () => undefined;
    const crashed = new Promise<never>((_, reject) => (stop = reject));
    // By then the check may be over, with nobody waiting.
    crashed.catch(() => undefined);
    return this.owner.run({ key, stop }, () => work(crashed));
  }
}
