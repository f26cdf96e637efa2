import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { CheckResult, Judgement, Results, Verdict } from './schema.ts';
import { anyJudgement, anyVerdict, seeded } from './testing/arbitraries.ts';
import { sampleCheck, sampleResults } from './testing/samples.ts';
import { exitCodeOf } from './gate.ts';
import { contradictionIn, countVerdicts, decide, foldRepeats, varies, worstVerdict } from './verdicts.ts';

const held: Judgement = { name: 'it starts', verdict: 'pass' };
const known: Judgement = { name: 'it ends', verdict: 'known-bug', reason: 'finalizer held' };
const broken: Judgement = { name: 'it stays', verdict: 'fail', reason: 'evicted\n  twice' };

const checksOf = (verdicts: Verdict[]) => verdicts.map((verdict, n) => sampleCheck({ id: `a/${n}`, verdict }));
const codes = (results: Results) => [false, true].map((strict) => exitCodeOf(results, { strict }));

test.each<[Verdict[], Verdict]>([
  [[], 'inconclusive'],
  [['pass'], 'pass'],
  [['pass', 'skipped'], 'skipped'],
  [['known-bug', 'skipped'], 'known-bug'],
  [['known-bug', 'inconclusive'], 'inconclusive'],
  [['fail', 'inconclusive'], 'fail'],
])('the worst of %j is %s', (verdicts, worst) => {
  expect(worstVerdict(verdicts)).toBe(worst);
});

describe('decide', () => {
  test.each<[Judgement[], string | undefined, Verdict, string]>([
    [[], undefined, 'inconclusive', 'no judgement ran'],
    [[held], undefined, 'pass', 'it starts'],
    [[held, known], undefined, 'known-bug', 'it ends: finalizer held'],
    [[known, broken], undefined, 'fail', 'it stays: evicted twice'],
    [[held], 'no node', 'inconclusive', 'no node'],
    [[held], '', 'inconclusive', 'the scene could not be set'],
    [[known], 'no node', 'inconclusive', 'no node'],
    [[broken], 'no node', 'fail', 'it stays: evicted twice'],
  ])('%j with the scene problem %j is %s', (judgements, problem, verdict, reason) => {
    expect(decide(judgements, problem)).toEqual({ verdict, reason });
  });

  test('passes only when something was judged and all of it held, and never hides a failure', () => {
    const anyProblem = fc.option(fc.string(), { nil: undefined, freq: 2 });
    fc.assert(
      fc.property(fc.array(anyJudgement, { maxLength: 4 }), anyProblem, (judgements, problem) => {
        const { verdict, reason } = decide(judgements, problem);
        const allHeld = judgements.length > 0 && judgements.every((each) => each.verdict === 'pass');
        expect(verdict === 'pass').toBe(allHeld && problem === undefined);
        expect(verdict === 'fail').toBe(judgements.some((each) => each.verdict === 'fail'));
        expect(decide(judgements.toReversed(), problem).verdict).toBe(verdict);
        expect(reason).not.toMatch(/[\r\n]/);
        expect(contradictionIn(sampleCheck({ verdict, judgements }))).toBeUndefined();
      }),
      seeded,
    );
  });
});

test.each<Partial<CheckResult>>([
  { verdict: 'pass', judgements: [] },
  { verdict: 'pass', judgements: [held, known] },
  { verdict: 'known-bug', judgements: [known, broken] },
  { verdict: 'skipped', judgements: [known] },
  { verdict: 'inconclusive', judgements: [broken] },
  { verdict: 'pass', repeats: ['pass', 'fail'] },
])('%j contradicts itself and never exits 0', (overrides) => {
  const check = sampleCheck(overrides);
  expect(contradictionIn(check)).toContain(`its verdict is "${check.verdict}"`);
  expect(codes(sampleResults({ checks: [check, sampleCheck({ id: 'a/other' })] }))).not.toContain(0);
});

describe('exitCodeOf', () => {
  test.each<[Verdict[], number, number]>([
    [['pass', 'skipped'], 0, 0],
    [['known-bug'], 0, 1],
    [['pass', 'inconclusive'], 3, 3],
    [['fail', 'inconclusive'], 1, 1],
    [['skipped'], 3, 3],
    [[], 3, 3],
  ])('%j exits %i, and %i when strict', (verdicts, lenient, strict) => {
    expect(codes(sampleResults({ checks: checksOf(verdicts) }))).toEqual([lenient, strict]);
  });

  test('strict sees a known bug inside an inconclusive check', () => {
    const checks = [sampleCheck({ verdict: 'inconclusive', judgements: [known] })];
    expect(codes(sampleResults({ checks }))).toEqual([3, 1]);
  });

  test.each<Partial<Results>>([
    { ended: 'interrupted' },
    { ended: 'running' },
    { selected: [sampleCheck().id, 'a/lost'] },
    { selected: [sampleCheck().id, 'a/lost'], shard: { index: 1, total: 1 } },
  ])('a run with %j exits 3', (overrides) => {
    expect(codes(sampleResults(overrides))).toEqual([3, 3]);
  });

  test('a shard clears nothing by itself, unless the gate is told that others answer for the rest', () => {
    const selected = [sampleCheck().id, 'a/elsewhere'];
    const shard = sampleResults({ selected, shard: { index: 1, total: 2 } });
    expect(codes(shard)).toEqual([3, 3]);
    expect(exitCodeOf(shard, { elsewhere: ['a/elsewhere'] })).toBe(0);
  });

  test('rounds exit 0 only when they all pass or all show the known bug', () => {
    fc.assert(
      fc.property(fc.array(anyVerdict, { minLength: 1, maxLength: 3 }), (verdicts) => {
        const folded = foldRepeats(verdicts.map((verdict) => sampleCheck({ verdict })));
        const all = (wanted: Verdict) => verdicts.every((verdict) => verdict === wanted);
        const [lenient, strict] = codes(sampleResults({ checks: [folded] }));
        expect(lenient === 0).toBe(all('pass') || all('known-bug'));
        expect(strict === 0).toBe(all('pass'));
        expect(lenient === 1).toBe(verdicts.includes('fail'));
        expect(varies(folded)).toBe(!all(folded.verdict));
      }),
      seeded,
    );
  });
});

describe('foldRepeats', () => {
  test('keeps the evidence of the worst round', () => {
    const worst = sampleCheck({ verdict: 'fail', evidence: 'evidence/2' });
    expect(foldRepeats([sampleCheck(), worst])).toEqual({ ...worst, repeats: ['pass', 'fail'] });
  });

  test('leaves a single round as it is', () => {
    expect(foldRepeats([sampleCheck()])).toStrictEqual(sampleCheck());
  });

  test('refuses no rounds, and rounds of different checks', () => {
    expect(() => foldRepeats([])).toThrow('no rounds');
    expect(() => foldRepeats(checksOf(['pass', 'pass']))).toThrow('"a/0" and "a/1"');
  });
});

test('countVerdicts counts absent verdicts as zero', () => {
  const counts = countVerdicts(checksOf(['pass', 'fail', 'pass']));
  expect(counts).toEqual({ pass: 2, fail: 1, 'known-bug': 0, skipped: 0, inconclusive: 0 });
});
