import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, state, type Reading } from 'kube-relapse';

/** The start of a call in the stub webhook's log, such as `DELETE victim`. */
type Call = string;

const hasCall = (log: string[], stage: string, call: Call): boolean =>
  log.some((line) => line.startsWith(`${stage} ${call}`));

function until(calls: Reading<string[]>, stage: string, call: Call): Promise<string[]> {
  return eventually(
    calls,
    state(`holding "${stage} ${call}"`, (log: string[]) => hasCall(log, stage, call)),
  );
}

export function untilHeld(calls: Reading<string[]>, call: Call): Promise<string[]> {
  return until(calls, 'received', call);
}

export function untilLetThrough(calls: Reading<string[]>, call: Call): Promise<string[]> {
  return until(calls, 'answered', call);
}

const informerLagMs = 1500;

/** Whether the call is still held once its sender has had time to hear of what the check just did. */
export async function isStillHeld(calls: Reading<string[]>, call: Call): Promise<boolean> {
  await sleep(informerLagMs);
  return !hasCall(await calls.now(), 'answered', call);
}
