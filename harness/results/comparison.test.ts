import { expect, test } from 'vitest';
import { compare } from './comparison.ts';
import type { CheckResult, Judgement, Verdict } from './schema.ts';
import { sampleCheck, sampleResults } from './testing/samples.ts';

function place(was?: Partial<CheckResult>, is?: Partial<CheckResult>) {
  const run = (check?: Partial<CheckResult>) => sampleResults({ checks: check ? [sampleCheck(check)] : [] });
  const { before: _before, after: _after, ...groups } = compare(run(was), run(is));
  const places = Object.entries(groups).flatMap(([group, checks]) => checks.map((check) => ({ group, ...check })));
  expect(places).toHaveLength(1);
  return places[0];
}

const judged = (...verdicts: Judgement['verdict'][]) => ({
  judgements: verdicts.map((verdict, n) => ({ name: `judgement ${n}`, verdict })),
});

test.each<[Verdict, Verdict, string]>([
  ['pass', 'pass', 'stillPassing'],
  ['fail', 'pass', 'fixed'],
  ['known-bug', 'pass', 'fixed'],
  ['pass', 'fail', 'newBugs'],
  ['pass', 'known-bug', 'newBugs'],
  ['known-bug', 'fail', 'newBugs'],
  ['known-bug', 'known-bug', 'unchangedBugs'],
  ['fail', 'known-bug', 'unchangedBugs'],
  ['fail', 'fail', 'unchangedBugs'],
])('%s, then %s, is among %s', (before, after, group) => {
  expect(place({ verdict: before }, { verdict: after })).toMatchObject({ group, before, after });
});

test.each([
  [judged('fail', 'pass'), judged('fail', 'known-bug')],
  [judged('fail', 'known-bug'), judged('fail', 'fail')],
  [judged('known-bug', 'pass'), judged('pass', 'known-bug')],
  [judged('pass', 'pass'), judged('inconclusive', 'known-bug')],
])('a judgement that got worse is a new bug: %j, then %j', (was, is) => {
  expect(place(was, is)).toMatchObject({ group: 'newBugs', reason: 'judgement 1' });
});

test.each<[Partial<CheckResult> | undefined, string]>([
  [undefined, 'absent'],
  [{ verdict: 'skipped' }, 'skipped'],
  [{ verdict: 'inconclusive' }, 'inconclusive'],
  [{ subjectKind: 'reference-operator' }, 'different-subject'],
])('%j on either side is not comparable (%s), but a failure after it is new', (other, why) => {
  expect(place({ verdict: 'fail' }, other)).toMatchObject({ group: 'notComparable', why, redAfter: false });
  expect(place(other, { verdict: 'fail' })).toMatchObject({ group: 'newBugs' });
  expect(place(other, { verdict: 'known-bug' })).toMatchObject({
    group: 'notComparable',
    why,
    redAfter: true,
    reason: expect.stringContaining('red after'),
  });
});

test('a bug is not fixed by no longer judging it', () => {
  expect(place(judged('pass', 'fail'), judged('pass'))).toMatchObject({ group: 'notComparable', why: 'absent' });
});
