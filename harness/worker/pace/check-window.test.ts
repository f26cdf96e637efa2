import { expect, test } from 'vitest';
import { CheckWindow } from './check-window.ts';

test.each([
  ['prompt openings', 100, [0, 900], 100],
  ['a late one', 100, [1500], 29],
  ['three late ones', 100, [1500, 1500, 1500], 27],
  ['a late one and two prompt ones', 100, [1500, 0, 0], 31],
  ['nothing but late ones', 100, Array<number>(50).fill(9000), 8],
  ['a late one under --parallel 2', 2, [1500], 2],
])('with 30 checks running, after %s of at most %i, the width follows', (_, widest, latenesses, width) => {
  const window = new CheckWindow(widest);
  for (const latenessMs of latenesses) window.noteOpening(latenessMs, 30);
  expect(window.width).toBe(width);
});
