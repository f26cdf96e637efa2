import fc from 'fast-check';
import { expect, test } from 'vitest';
import { advise } from './advice.ts';
import { findTurn, type Colour } from './bisection.ts';
import { affects, isCalled, nearestFix, rangeOf } from './bugs.ts';
import { exitCodeOf } from './gate.ts';
import { withMeasured } from './measurements.ts';
import type { Verdict } from './schema.ts';
import { sampleBug, sampleCheck, sampleResults } from './testing/samples.ts';

test.each([
  [[], '>=1.32.0'],
  [['1.33.0'], '>=1.32.0 <1.33.0'],
  [['1.32.3', '1.33.0'], '>=1.32.0 <1.32.3'],
  [['1.37.0', '1.34.10', '1.35.7'], '>=1.32.0 <1.34.10 || >=1.35.0 <1.35.7 || >=1.36.0 <1.37.0'],
  [['1.34.4'], '>=1.32.0 <1.34.4 || >=1.35.0'],
])('a bug with the fixes %j is in %s', (fixes, range) => expect(rangeOf(sampleBug(fixes))).toBe(range));

test("a vendor's version has its upstream's bugs, and no Kubernetes release has an operator's", () => {
  expect(['v1.34.3-acme.1', 'v1.34.4+k3s1', 'unknown'].map((version) => affects(sampleBug(), version))).toEqual([
    true,
    false,
    false,
  ]);
  expect(affects(sampleBug([], { component: 'ssp-operator' }), '1.34.3')).toBe(false);
});

test.each([
  ['1.34.3', '1.34.4'],
  ['1.32.2', '1.34.4'],
  ['1.35.0', '1.35.1'],
])('from %s the nearest fix is %s', (version, fix) => {
  expect(nearestFix(sampleBug(['1.36.0', '1.34.4', '1.35.1']), version)?.release).toBe(fix);
});

test('a bug is called by its id, its number or a link, and not by part of a number', () => {
  const bug = sampleBug([], { id: 'example#123', report: 'https://bugs.example.com/123' });
  const names = ['Example#123', '123', '#123', 'https://bugs.example.com/123/#comment-4', '12', '23', ''];
  expect(names.map((name) => isCalled(bug, name))).toEqual([true, true, true, true, false, false, false]);
});

test('advice is worst first, marks its grounds, and says where its data ends', () => {
  const bugs = [
    sampleBug(['1.34.0'], { id: 'mild', impact: 'nuisance' }),
    sampleBug(['1.34.0'], { id: 'grave', impact: 'data-loss' }),
    sampleBug(['1.34.9', '1.35.0'], { id: 'lasting' }),
  ];
  const advice = advise(bugs, { '1.32.2': { mild: 'present' }, '1.34.3': {} }, '1.32.2', '1.34.5');
  expect(advice).toMatchObject({
    fixed: [
      { bug: 'grave', grounds: { from: 'read' } },
      { bug: 'mild', grounds: { from: 'measured', to: 'read' } },
    ],
    introduced: [],
    remaining: [{ bug: 'lasting', nearestFix: { release: '1.34.9' } }],
    notes: [expect.stringContaining('1.34.5 is newer than the data')],
  });
});

test("measurements come from upstream releases on kind, never from a user's build", () => {
  const run = (seen, cluster = {}) => {
    const results = sampleResults({
      checks: seen.map((one) => sampleCheck({ bugs: [{ ...sampleBug(), listed: true, seen: one, shownBy: [] }] })),
    });
    return { ...results, cluster: { ...results.cluster, ...cluster } };
  };
  expect(withMeasured({}, [run(['present', 'absent'])])).toEqual({ '1.34.3': { 'example#1': 'present' } });
  expect(withMeasured({}, [run([undefined])])).toEqual({ '1.34.3': {} });
  expect(withMeasured({}, [run(['absent'], { digests: {} }), run(['absent'], { provider: 'existing' })])).toEqual({});
});

test.each([
  [['pass'], ['fail'], 1],
  [['inconclusive'], ['fail'], 1],
  [['skipped'], ['fail'], 1],
  [['known-bug'], ['fail'], 1],
  [['pass'], ['known-bug'], 1],
  [['pass'], ['pass', 'fail'], 1],
  [['pass', 'pass'], ['inconclusive', 'fail'], 1],
  [['pass', 'pass'], ['inconclusive', 'inconclusive'], 3],
  [['pass', 'fail'], ['inconclusive', 'fail'], 3],
  [['pass'], ['skipped'], 3],
  [['fail', 'known-bug'], ['fail', 'known-bug'], 0],
  [['fail'], ['pass', 'known-bug'], 0],
] as [Verdict[], Verdict[], number][])('from %j to %j, the gate gives %d', (before, after, code) => {
  const [baseline, results] = [before, after].map((verdicts) =>
    sampleResults({ checks: verdicts.map((verdict, index) => sampleCheck({ id: `area/rule-${index}`, verdict })) }),
  );
  expect(exitCodeOf(results, { baseline })).toBe(code);
});

async function turnOf(row: Colour[]) {
  const tried: number[] = [];
  return { turn: await findTurn(row.length, async (index) => (tried.push(index), row[index])), tried };
}

test('bisecting finds where any row first turns red, if it does so once, and tries nothing twice', async () => {
  const stretch = (colour: Colour) => fc.array(fc.constantFrom<Colour>(colour, colour, 'unknown'), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(stretch('green'), stretch('red'), stretch('green'), async (...stretches) => {
      const row = stretches.flat();
      const { turn, tried } = await turnOf(row);
      expect(turn.firstRed ?? -1).toBe(row.indexOf('red'));
      if (row.includes('red')) expect(turn.lastGreen ?? -1).toBe(row.slice(0, turn.firstRed).lastIndexOf('green'));
      expect(new Set(tried).size).toBe(tried.length);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect((await turnOf([...Array(40).fill('green'), ...Array(24).fill('red')])).tried.length).toBeLessThanOrEqual(8);
});
