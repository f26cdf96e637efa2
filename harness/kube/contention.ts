import { setTimeout as sleep } from 'node:timers/promises';
import { backoffMs } from './backoff.ts';
import { ApiError } from './errors.ts';

/** With the pauses between them, about ten seconds: a new quota is counted within one or two. */
const MOST_TRIES = 10;
const FIRST_PAUSE_MS = 100;

/** Admission lost a race of its own, over a quota's count or an operator's dry run, and the write was not made. */
export function isContention(message: string): boolean {
  return /the object has been modified; please apply|status unknown for quota/.test(message);
}

/** A write that names a resourceVersion has asked to be told of a conflict, and is not tried again. */
export async function outlastingContention<T>(write: () => Promise<T>, body: unknown): Promise<T> {
  for (let tries = 1; ; tries += 1) {
    try {
      return await write();
    } catch (error) {
      const mayPass = error instanceof ApiError && isContention(error.serverMessage);
      if (!mayPass || tries === MOST_TRIES || /resourceVersion"/.test(JSON.stringify(body))) throw error;
      await sleep(backoffMs(FIRST_PAUSE_MS, tries - 1));
    }
  }
}
