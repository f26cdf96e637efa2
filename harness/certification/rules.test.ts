import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exitCodeOf } from '../results/gate.ts';
import {
  type CheckResult,
  type Results,
  type SubjectKind,
  subjectKindSchema,
  type Verdict,
} from '../results/schema.ts';
import { anyGate, anyRun, anyVerdict, mostly, seeded } from '../results/testing/arbitraries.ts';
import {
  sampleCheck,
  sampleDeclaration,
  sampleResults,
  sampleShowing,
  sampleWaiver,
} from '../results/testing/samples.ts';
import { audit } from './audit.ts';
import { type Certification, certificationSchema, certify, type Declaration, gateOf, requiredChecks } from './rules.ts';

function certificationOf(checks: Partial<CheckResult>[], declared: Partial<Declaration> = {}, run?: Partial<Results>) {
  const results = sampleResults({ checks: checks.map((check, n) => sampleCheck({ id: `a/${n}`, ...check })), ...run });
  return certify(results, sampleDeclaration(results, declared));
}

test.each<[Verdict, string, string]>([
  ['pass', 'certified', 'certified'],
  ['skipped', 'partial', 'partial'],
  ['known-bug', 'not-certified', 'certified'],
  ['fail', 'not-certified', 'not-certified'],
  ['inconclusive', 'not-certified', 'not-certified'],
])('%s gives %s, and %s with a waiver', (verdict, plain, waived) => {
  expect(certificationOf([{ verdict }, {}]).result).toBe(plain);
  expect(certificationOf([{ verdict }, {}], { waivers: [sampleWaiver({ check: 'a/0' })] }).result).toBe(waived);
});

test('known bugs are named, and each waiver is applied, expired or unused', () => {
  const applied = sampleWaiver({ check: 'a/0', expires: '2026-03-10' });
  const expired = sampleWaiver({ check: 'a/1', expires: '2026-03-09' });
  const unused = sampleWaiver({ check: 'a/2' });
  const checks = [{ verdict: 'known-bug' }, { verdict: 'known-bug' }, { verdict: 'fail' }] as const;
  expect(certificationOf([...checks], { waivers: [applied, expired, unused] })).toMatchObject({
    knownBugs: [
      { id: 'a/0', waived: true },
      { id: 'a/1', waived: false },
    ],
    waivers: { applied: [applied], expired: [expired], unused: [unused] },
    areas: [{ reasons: [expect.stringContaining('expired on 2026-03-09'), expect.stringContaining('a/2 failed')] }],
  });
});

test.each<[SubjectKind[], string]>([
  [['real-operator'], 'certified'],
  [['real-operator', 'cluster'], 'certified'],
  [['real-operator', 'reference-operator'], 'partial'],
  [['reference-operator'], 'partial'],
  [['cluster'], 'partial'],
])('passes on %j give %s where a real operator is required', (kinds, result) => {
  const checks = kinds.map((subjectKind) => ({ subjectKind }));
  expect(certificationOf(checks, { scope: { a: 'real-operator' } }).result).toBe(result);
});

test('each area has its own result, and one out of scope is not assessed', () => {
  const checks = [{}, { id: 'b/0', verdict: 'skipped' }, { id: 'constructor/0', verdict: 'fail' }] as const;
  expect(certificationOf([...checks], { scope: { b: 'cluster', a: 'cluster' } })).toMatchObject({
    result: 'partial',
    areas: [
      { area: 'a', result: 'certified', reasons: [] },
      { area: 'b', result: 'partial', reasons: ['b/0 was skipped: needs two nodes'] },
    ],
    notAssessed: ['constructor'],
  });
});

test('the quick profile leaves out slow checks and is at best partial', () => {
  const catalogue = [
    { id: 'a/0', slow: false },
    { id: 'a/slow', slow: true },
  ];
  const { declaration, result, areas } = certificationOf([{}], { profile: 'quick', catalogue });
  expect([result, areas[0]?.result]).toEqual(['partial', 'partial']);
  expect(requiredChecks(declaration)).toEqual(['a/0']);
  expect(requiredChecks({ ...declaration, profile: 'full' })).toEqual(['a/0', 'a/slow']);
});

test.each([
  ['the scope is empty', certificationOf([{}], { scope: {} })],
  ['no checks in the area "typo"', certificationOf([{}], { scope: { a: 'cluster', typo: 'cluster' } })],
  ['a/1 has no result', certificationOf([{}], {}, { selected: ['a/0', 'a/1'] })],
  ['a/0 has 2 results', certificationOf([{}, { id: 'a/0' }])],
  ['did not finish', certificationOf([{}], {}, { ended: 'interrupted' })],
  ['Namespace/a (and 1 more)', certificationOf([{}], {}, { leftovers: ['Namespace/a', 'Namespace/b'] })],
  ['no judgement ran', certificationOf([{ verdict: 'pass', judgements: [] }])],
  ['a/0 varied', certificationOf([{ verdict: 'skipped', repeats: ['pass', 'skipped'] }])],
])('not certified, because: %s', (reason, { result, reasons, areas }) => {
  expect(result).toBe('not-certified');
  expect([...reasons, ...areas.flatMap((area) => area.reasons)].join('\n')).toContain(reason);
});

const notApplicable = (...names: string[]) => names.map((name) => ({ name, reason: `We ship no ${name}.` }));

test.each<[Verdict, string]>([
  ['skipped', 'certified'],
  ['pass', 'certified'],
  ['known-bug', 'not-certified'],
  ['fail', 'not-certified'],
  ['inconclusive', 'not-certified'],
])('%s gives %s where the check or its area is declared not applicable', (verdict, result) => {
  for (const name of ['a', 'a/0']) {
    const certification = certificationOf([{ verdict }, {}], { notApplicable: notApplicable(name) });
    expect(certification.result).toBe(result);
    expect(certification.notApplicable?.[0]?.skipped).toHaveLength(verdict === 'skipped' ? 1 : 0);
  }
});

test('a declaration covers no other skip, no red round and no required operator', () => {
  const skipped = { verdict: 'skipped' } as const;
  const declared = { notApplicable: notApplicable('a/0') };
  expect(certificationOf([skipped, skipped, {}], declared).result).toBe('partial');
  expect(certificationOf([{ ...skipped, repeats: ['skipped', 'fail'] }, {}], declared).result).toBe('not-certified');
  expect(certificationOf([skipped, {}], { ...declared, scope: { a: 'real-operator' } }).result).toBe('partial');
});

test('an area in which nothing was judged is not called certified, nor is such a run', () => {
  const declared = { notApplicable: notApplicable('a') };
  expect(certificationOf([{ verdict: 'skipped' }, { id: 'b/0' }], declared)).toMatchObject({
    result: 'certified',
    areas: [{ result: 'not-applicable' }, { result: 'certified' }],
  });
  expect(certificationOf([{ verdict: 'skipped' }], declared)).toMatchObject({
    result: 'not-certified',
    reasons: [expect.stringContaining('nothing was judged')],
  });
});

test('one waiver covers a bug in every check, and failOn allows lesser bugs and is part of the record', () => {
  const checks = [
    sampleShowing('a/0', 'example#1', 'outage'),
    sampleShowing('a/1', 'example#1', 'outage'),
    sampleShowing('a/2', 'example#2', 'stuck'),
  ];
  const results = sampleResults({ checks });
  const waivers = [sampleWaiver({ check: undefined, bug: 'example#1' })];
  const statuses = ({ knownBugs }: Certification) => knownBugs.map(({ bugs }) => bugs?.[0]?.status);

  const strictly = certify(results, sampleDeclaration(results, { waivers }));
  expect([strictly.result, ...statuses(strictly)]).toEqual(['not-certified', 'waived', 'waived', 'blocks']);

  const lenient = certify(results, sampleDeclaration(results, { waivers, failOn: 'outage' }));
  expect([lenient.result, ...statuses(lenient)]).toEqual(['certified', 'waived', 'waived', 'allowed']);
  expect(lenient.waivers).toEqual({ applied: waivers, expired: [], unused: [] });
  expect(audit(results, certificationSchema.parse(lenient))).toEqual([]);
  expect(audit(results, { ...lenient, declaration: strictly.declaration })).not.toEqual([]);
  expect(certify(results, lenient.declaration, 2).result).toBe('not-certified');
});

test('the gate is clear exactly when the results are certified', () => {
  fc.assert(
    fc.property(anyRun, anyGate, (results, { failOn, waivers = [] }) => {
      const declaration = sampleDeclaration(results, { failOn, waivers });
      const isCertified = certify(results, declaration).result === 'certified';
      expect(exitCodeOf(results, gateOf(results, declaration)) === 0).toBe(isCertified);
    }),
    seeded,
  );
});

const anyCase = fc.record({
  entries: fc.array(
    fc.record({
      verdict: mostly<Verdict>('pass', anyVerdict),
      subjectKind: mostly<SubjectKind>('real-operator', fc.constantFrom(...subjectKindSchema.options)),
      expires: fc.constantFrom(undefined, '2026-03-09', '2026-03-10'),
      present: mostly(true, fc.boolean()),
    }),
    { maxLength: 3 },
  ),
  requires: fc.constantFrom('cluster', 'real-operator'),
  quick: mostly(false, fc.boolean()),
  finished: mostly(true, fc.boolean()),
});

test('certified means that every required check passed or was waived, on the required subject', () => {
  const seen = new Set<string>();
  fc.assert(
    fc.property(anyCase, ({ entries, requires, quick, finished }) => {
      const results = sampleResults({
        ended: finished ? 'finished' : 'running',
        selected: entries.map((_, n) => `a/${n}`),
        checks: entries.flatMap(({ verdict, subjectKind, present }, n) =>
          present ? [sampleCheck({ id: `a/${n}`, verdict, subjectKind })] : [],
        ),
      });
      const declaration = sampleDeclaration(results, {
        profile: quick ? 'quick' : 'full',
        scope: { a: requires },
        waivers: entries.flatMap(({ expires }, n) => (expires ? [sampleWaiver({ check: `a/${n}`, expires })] : [])),
      });
      const kinds = entries.map(({ subjectKind }) => subjectKind);
      const rightSubject =
        requires === 'cluster' || (kinds.includes('real-operator') && !kinds.includes('reference-operator'));
      const allGood = entries.every(
        ({ present, verdict, expires }) =>
          present && (verdict === 'pass' || (verdict === 'known-bug' && expires === '2026-03-10')),
      );
      const certification = certify(results, declaration);
      seen.add(certification.result);
      expect(certification.result === 'certified').toBe(
        entries.length > 0 && allGood && rightSubject && finished && !quick,
      );
      const stored = certificationSchema.parse(JSON.parse(JSON.stringify(certification)));
      expect(stored).toEqual(certification);
      expect(audit(results, stored).length > 0).toBe(finished && entries.some(({ present }) => !present));
    }),
    seeded,
  );
  expect(seen.size).toBe(3);
});
