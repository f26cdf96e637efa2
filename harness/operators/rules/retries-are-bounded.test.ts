import { expect, test } from 'vitest';
import { unboundedDelay } from './retries-are-bounded.ts';

/** The times of the tries within the 12 s for which writes are refused. */
function tries(delayMs: (count: number) => number) {
  const times = [];
  for (let at = 0; at <= 12_000; at += delayMs(times.length - 1)) times.push(1_700_000_000_000 + at);
  return times;
}

test.each<[string, (count: number) => number, number | undefined]>([
  ['doubling from 5 ms', (count) => 5 * 2 ** count, undefined],
  ['doubling from 1 s', (count) => 1000 * 2 ** count, undefined],
  ['a steady 5 s', () => 5000, undefined],
  ['a single try', () => 60_000, undefined],
  ['a steady 10 ms', () => 10, 10],
  ['a steady 1 s', () => 1000, 1000],
  ["no delay but the client's rate limit", (count) => (count < 10 ? 2 : 200), 200],
])('%s', (_, delayMs, found) => {
  expect(unboundedDelay(tries(delayMs))).toBe(found);
});
