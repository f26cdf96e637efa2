import { isDeepStrictEqual } from 'node:util';
import type { Freshness, Extent } from './freshness.ts';
import type { Recorder } from './recorder.ts';
import type { Gap } from './recording.ts';
import { describeValue } from './states.ts';
import { Subject } from './subject.ts';
import { timeouts } from './timeouts.ts';

/** Something that cannot be watched, such as a metric or a handshake. It is read while a wait is on it. */
export class Reading<T> extends Subject<T> {
  /** Why the newest reading failed, if it did. */
  problem: unknown;
  private readonly values: T[] = [];
  private readonly failures: Gap[] = [];
  private underWay?: Promise<unknown>;
  private dueAt = 0;
  private taken = { from: 0, to: 0 };

  constructor(
    label: string,
    recorder: Recorder,
    private readonly take: () => Promise<T>,
  ) {
    super(label, recorder);
  }

  /** Reads it afresh. */
  async now(): Promise<T> {
    await this.underWay;
    const taking = this.takeAndRecord();
    this.underWay = taking.catch(() => undefined);
    return taking;
  }

  override poll(): void {
    if (Date.now() >= this.dueAt) this.now().catch(() => undefined);
  }

  samples(): T[] {
    return this.values;
  }

  async catchUp(): Promise<void> {
    await this.now();
  }

  gaps(): readonly Gap[] {
    return this.failures;
  }

  /** A value from before the check's last action, or from long ago, counts only if a new reading gives the same. */
  freshness(extent: Extent): () => Promise<Freshness> {
    const { values, failures } = this;
    const lastAction = this.recorder.entries.findLast(({ type }) => type === 'action')?.at ?? 0;
    const isOld =
      this.problem !== undefined || this.taken.from < lastAction || this.taken.to < Date.now() - timeouts.oldReading;
    const [known, failed] = [values.length, failures.length];
    return async () => {
      if (extent === 'past') return failed > 0 ? { doubt: 'has a gap, as a reading failed' } : {};
      // A check that goes on to read it again has taken the old value for an old one.
      if (extent === 'future' || !isOld || values.length > known) return {};
      return isDeepStrictEqual(await this.take(), values.at(-1)) ? {} : { doubt: 'held an old value; use now()' };
    };
  }

  private async takeAndRecord(): Promise<T> {
    const from = Date.now();
    this.dueAt = Infinity;
    try {
      const value = await this.take();
      if (!isDeepStrictEqual(value, this.values.at(-1))) {
        this.recorder.note('state', this.label, typeof value === 'string' ? value : describeValue(value));
      }
      this.values.push(value);
      this.taken = { from, to: Date.now() };
      this.problem = undefined;
      return value;
    } catch (error) {
      this.failures.push({ from, to: Date.now() });
      this.problem = error;
      throw error;
    } finally {
      this.dueAt = Date.now() + timeouts.poll;
      this.recorder.wake();
    }
  }
}
