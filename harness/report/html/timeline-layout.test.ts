import fc from 'fast-check';
import { expect, it } from 'vitest';
import { barsOf, captionsOf, scaleOf } from './timeline-layout.ts';

const empty = { lanes: [], steps: [], gaps: [] };

it.each([0, 1000, 26_000, 700_000, 86_400_000])('puts a few ticks on an axis of %i ms', (durationMs) => {
  const { ticks } = scaleOf(empty, durationMs);
  expect(ticks.length).toBeGreaterThanOrEqual(1);
  expect(ticks.length).toBeLessThanOrEqual(8);
});

it('ends a state at the next state or the deletion, and not at an instant', () => {
  const bars = barsOf(
    [
      { type: 'state', atMs: 0, text: 'Pending' },
      { type: 'state', atMs: 2, text: 'Running' },
      { type: 'event', atMs: 3, text: 'Killing' },
      { type: 'deleted', atMs: 5, text: '' },
      { type: 'state', atMs: 7, text: 'Pending' },
    ],
    10,
  );
  expect(bars.map(({ fromMs, toMs }) => `${fromMs}-${toMs}`)).toEqual(['0-2', '2-5', '7-10']);
});

it('captions every instant, without overlaps', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -100, max: 1000 })), (times) => {
      const marks = times.map((atMs) => ({ type: 'event' as const, atMs, text: '' }));
      const captions = captionsOf(marks, scaleOf(empty, 1000));
      const edges = [0, ...captions.flatMap(({ from, to }) => [from, to]), 100];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      expect(captions.flatMap((caption) => caption.marks)).toHaveLength(marks.length);
    }),
  );
});
