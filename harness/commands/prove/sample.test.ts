import { expect, test } from 'vitest';
import { provableOn, sampleOf } from './sample.ts';

const checks = Array.from({ length: 40 }, (_, index) => ({ id: `area/rule-${index}` }));

test('a seed always draws the same sample, and the seeds between them draw every check', () => {
  expect(sampleOf(checks, 10, 'a')).toHaveLength(10);
  expect(sampleOf(checks, 10, 'a')).toEqual(sampleOf(checks, 10, 'a'));
  expect(new Set(checks.flatMap(({ id }) => sampleOf(checks, 10, id))).size).toBe(40);
  expect(sampleOf(checks, 99, 'a')).toEqual(checks);
});

test('only what the releases at hand can show red and green is provable on them', () => {
  const catalogue: any[] = [
    { id: 'fixed', knownBugs: [{ measured: '1.29.4' }] },
    { id: 'between', knownBugs: [{ measured: '1.32.2', twin: 'twin-of-between' }] },
    { id: 'twin-of-between' },
    { id: 'open', knownBugs: [{ measured: '1.34.3', read: '*', twin: 'twin-of-open' }] },
    { id: 'twin-of-open' },
    { id: 'by-fault' },
  ];
  const ids = provableOn(['1.34.3', '1.29.4'], catalogue, catalogue, {}).map(({ id }) => id);
  expect(ids).toEqual(['fixed', 'open', 'twin-of-open', 'by-fault']);
});

test('a release whose matrix could not judge a bug is no green side for it', () => {
  const catalogue: any[] = ['judged', 'skipped'].map((id) => ({ id, knownBugs: [{ bug: id, measured: '1.34.3' }] }));
  const measurements: any = { '1.29.4': { judged: 'absent' }, '1.34.3': { judged: 'present', skipped: 'present' } };
  const idsOn = (green: string) =>
    provableOn(['1.34.3', green], catalogue, catalogue, measurements).map(({ id }) => id);

  expect(idsOn('1.29.4')).toEqual(['judged']);
  expect(idsOn('1.36.1')).toEqual(['judged', 'skipped']);
});
