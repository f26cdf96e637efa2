import { expect, test } from 'vitest';
import { PodWindow } from './pod-window.ts';

const pods = (count: number, batch = '') => Array.from({ length: count }, (_, index) => `${batch}${index}`);

test.each([
  ['promptly', 8, 2000, 16],
  ['neither promptly nor late', 8, 5000, 8],
  ['late', 3, 7000, 5],
  ['late', 8, 7000, 4],
  ['promptly in a window that was far from full', 1, 2000, 8],
])('after pods have started %s (%i in %i ms), there is room for %i', (_, count, tookMs, room) => {
  const window = new PodWindow();
  expect(window.room(pods(count), 0)).toBe(8 - count);
  expect(window.room([], tookMs)).toBe(room);
});

test('pods that never start hold the others back only for a while', () => {
  const window = new PodWindow();
  window.room(pods(8), 0);
  expect(window.room(pods(8), 19_000)).toBe(0);
  expect(window.room(pods(8), 20_000)).toBe(8);
});

test.each([
  ['starts after all, the rest are in a queue', ['7'], 1],
  ['is deleted, the rest are still taken to be stuck', [], 8],
])('when one of eight overdue pods %s', (_, started, room) => {
  const window = new PodWindow();
  window.room(pods(8), 0);
  expect(window.room(pods(7), 25_000, started)).toBe(room);
  expect(window.room(pods(7), 45_000, started)).toBe(8);
});
