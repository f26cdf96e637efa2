import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, ConnectionError, isStatus } from '../kube/errors.ts';

const pauseMs = 400;

/** A lone API server is back within a minute or so, etcd and its webhooks included. */
const outageMs = 120_000;

/** A server that has just started refuses everyone until it has read its roles. A longer refusal is meant. */
const refusalMs = 15_000;

/** Repeats work, which must be safe to repeat, while the API server is away. One outage is waited for only once. */
export class Patience {
  /** The time spent on outages, in which the cluster could not get on with anything either. */
  lostMs = 0;
  private failingSince?: number;
  private refusedSince?: number;
  private readonly scale: number;

  constructor(timeoutScale: number) {
    this.scale = Math.max(1, timeoutScale);
  }

  async outlast<T>(work: () => Promise<T>): Promise<T> {
    for (;;) {
      const began = Date.now();
      try {
        const value = await work();
        this.failingSince = this.refusedSince = undefined;
        return value;
      } catch (error) {
        if (!this.mayPass(error, began)) throw error;
        await sleep(pauseMs);
        this.lostMs += Date.now() - began;
      }
    }
  }

  private mayPass(error: unknown, began: number): boolean {
    const refused = isStatus(error, 401, 403);
    const away =
      error instanceof ConnectionError || (error instanceof ApiError && (error.status >= 500 || error.status === 429));
    if (!refused && !away) return false;
    const now = Date.now();
    this.failingSince ??= began;
    this.refusedSince = refused ? (this.refusedSince ?? now) : undefined;
    if (this.refusedSince !== undefined) return now - this.refusedSince < refusalMs * this.scale;
    return now - this.failingSince < outageMs * this.scale;
  }
}
