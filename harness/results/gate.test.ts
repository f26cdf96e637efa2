import { describe, expect, test } from 'vitest';
import { decisionOn, exitCodeOf, type Gate } from './gate.ts';
import type { CheckResult, Results, Verdict } from './schema.ts';
import { sampleCheck, sampleResults, sampleShowing, sampleWaiver } from './testing/samples.ts';

const run = (...checks: CheckResult[]) => sampleResults({ checks });
const runOf = (...verdicts: Verdict[]) => run(...verdicts.map((verdict, n) => sampleCheck({ id: `a/${n}`, verdict })));
const ofBug = (bug: string, expires = '2026-12-31') => sampleWaiver({ check: undefined, bug, expires });

describe('a policy', () => {
  const results = run(
    sampleShowing('a/0', 'example#1', 'outage'),
    sampleShowing('a/1', 'example#1', 'outage'),
    sampleShowing('a/2', 'example#2', 'stuck'),
  );

  test.each<[Gate, string[]]>([
    [{}, []],
    [{ failOn: 'data-loss' }, []],
    [{ failOn: 'outage' }, ['example#1']],
    [{ failOn: 'stuck' }, ['example#1', 'example#2']],
    [{ failOn: 'outage', waivers: [ofBug('example#1')] }, []],
    [{ failOn: 'outage', waivers: [ofBug('example#1', '2026-03-09')] }, ['example#1']],
    [{ failOn: 'outage', waivers: [sampleWaiver({ check: 'a/0' })] }, ['example#1']],
    [{ strict: true, waivers: [ofBug('example#1')] }, ['example#2']],
  ])('%j blocks on %j', (gate, names) => {
    expect(decisionOn(results, gate).blockers.map(({ name }) => name)).toEqual(names);
  });

  test('blocks on a known bug whose impact no record gives', () => {
    expect(exitCodeOf(runOf('known-bug'), { failOn: 'data-loss' })).toBe(1);
  });

  test('waives no failure, even of a bug that has a waiver', () => {
    const relapsed = run(sampleShowing('a/0', 'example#1', 'nuisance', 'fail'));
    expect(exitCodeOf(relapsed, { failOn: 'outage', waivers: [ofBug('example#1')] })).toBe(1);
  });

  test.each<Verdict>(['known-bug', 'fail'])('blocks on an outage that is a %s in the baseline too', (verdict) => {
    const baseline = run(sampleShowing('a/0', 'example#1', 'outage', verdict));
    expect(exitCodeOf(baseline, { baseline })).toBe(0);
    expect(exitCodeOf(baseline, { baseline, failOn: 'outage' })).toBe(1);
  });
});

describe('against a baseline', () => {
  const baseline = runOf('pass', 'pass', 'known-bug');

  test.each<[string, Results, Gate, number]>([
    ['the same verdicts', baseline, {}, 0],
    ['checks that are now skipped', runOf('pass', 'skipped', 'skipped'), {}, 3],
    ['checks that were not run', runOf('pass'), {}, 3],
    ['checks that were excluded', { ...runOf('pass'), excluded: ['a/1', 'a/2'] }, {}, 0],
    ['one shard', { ...runOf('pass'), shard: { index: 1, total: 4 } }, {}, 3],
    ['a shard judged as one', { ...runOf('pass'), shard: { index: 1, total: 4 } }, { elsewhere: ['a/1', 'a/2'] }, 0],
    ["a killed run's empty results", baseline, { baseline: { ...baseline, checks: [], ended: 'running' } }, 3],
    ['a rerun as the baseline', baseline, { baseline: { ...baseline, earlier: { passed: ['b/0'], blocked: [] } } }, 3],
  ])('the exit code with %s', (_name, results, gate, code) => {
    expect(exitCodeOf(results, { baseline, ...gate })).toBe(code);
  });

  test('another bug behind the same judgement is new', () => {
    const [before, after] = ['example#1', 'example#2'].map((bug) => sampleShowing('a/0', bug, 'stuck'));
    before.bugs!.push({ ...after.bugs![0], listed: false, seen: undefined, shownBy: [] });
    expect(decisionOn(run(after), { baseline: run(before) }).blockers).toMatchObject([{ name: 'example#2' }]);
  });
});

describe('a check that blocked, and was run again', () => {
  const earlier = { passed: [], blocked: ['a/0'] };

  test('clears no policy and no baseline by passing', () => {
    const gates: Gate[] = [{}, { failOn: 'outage' }, { baseline: runOf('pass') }];
    expect(gates.map((gate) => exitCodeOf({ ...runOf('pass'), earlier }, gate))).toEqual([0, 3, 3]);
  });

  test('is in doubt if it was skipped', () => {
    expect(exitCodeOf({ ...runOf('skipped', 'pass'), earlier })).toBe(3);
  });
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
])('from %j to %j, the gate gives %d', (before, after, code) => {
  const [baseline, results] = [before, after].map((verdicts) =>
    sampleResults({ checks: verdicts.map((verdict, index) => sampleCheck({ id: `area/rule-${index}`, verdict })) }),
  );
  expect(exitCodeOf(results, { baseline })).toBe(code);
});
