import { setTimeout as sleep } from 'node:timers/promises';

/** Sixteen times a first pause of 100 ms still notices a restarted server within two seconds. */
const MAX_DOUBLINGS = 4;

/** How long to pause after some failures in a row. Jittered, so that many watches do not come back together. */
export function backoffMs(firstPauseMs: number, earlierFailures: number): number {
  return firstPauseMs * 2 ** Math.min(earlierFailures, MAX_DOUBLINGS) * (0.75 + Math.random() / 2);
}

/** Sleeps, and wakes early without an error when the signal fires. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await sleep(milliseconds, undefined, { signal }).catch(() => undefined);
}
