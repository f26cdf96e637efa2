import { expect, test } from 'vitest';
import { sampleCheck, sampleResults } from '../../results/testing/samples.ts';
import { sonobuoyResults } from './formats.ts';

test.each([
  ['known-bug', 0, ['passed', 'a/b (known-bug): skipped']],
  ['known-bug', 1, ['failed', 'a/b (known-bug): skipped']],
  ['fail', 0, ['passed', 'a/b (fail): skipped']],
  ['inconclusive', 3, ['unknown', 'a/b: unknown']],
  ['skipped', 3, ['unknown', 'a/b: skipped']],
  ['pass', undefined, ['failed', 'a/b: passed']],
])('a check that is %s, in a run that exits %s, keeps its reason and gives %j', (verdict, exitCode, expected) => {
  const results = sampleResults({
    checks: [sampleCheck({ id: 'a/b', verdict, reason: 'because' })],
    selected: ['a/b'],
  });

  const { status, items: [whole, check] = [] } = sonobuoyResults({ results, exitCode, complaint: '' });

  expect([status, `${check.name}: ${check.status}`]).toEqual(expected);
  expect(whole.status).toBe(status);
  expect(check).toMatchObject({ meta: { verdict }, details: { reason: 'because' } });
});

test('a run that exits 0 and leaves no results has not passed', () => {
  expect(sonobuoyResults({ exitCode: 0, complaint: '' }).status).toBe('failed');
});
