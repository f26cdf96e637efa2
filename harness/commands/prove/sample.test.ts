import { expect, test } from 'vitest';
import { sampleKnownBug } from '../../results/testing/samples.ts';
import { provableOn, sampleOf } from './sample.ts';

const checks = Array.from({ length: 40 }, (_, index) => ({ id: `area/rule-${index}` }));
const seenOn = (release: string, fixes: string[], more = {}) => ({
  ...sampleKnownBug('it', fixes, { introduced: { release, grounds: 'read', source: '' } }),
  measured: [release],
  ...more,
});

test('a seed always draws the same sample, and the seeds between them draw every check', () => {
  expect(sampleOf(checks, 10, 'a')).toHaveLength(10);
  expect(sampleOf(checks, 10, 'a')).toEqual(sampleOf(checks, 10, 'a'));
  expect(new Set(checks.flatMap(({ id }) => sampleOf(checks, 10, id))).size).toBe(40);
  expect(sampleOf(checks, 99, 'a')).toEqual(checks);
});

test('only what the releases at hand can show red and green is provable on them', () => {
  const catalogue: any[] = [
    { id: 'fixed', knownBugs: [seenOn('1.29.4', ['1.30.0'])] },
    { id: 'between', knownBugs: [seenOn('1.32.2', ['1.33.0'], { twin: 'twin-of-between' })] },
    { id: 'twin-of-between' },
    { id: 'open', knownBugs: [seenOn('1.34.3', [], { twin: 'twin-of-open' })] },
    { id: 'twin-of-open' },
    { id: 'by-fault' },
  ];
  const ids = provableOn(['1.34.3', '1.29.4'], catalogue, catalogue).map(({ id }) => id);
  expect(ids).toEqual(['fixed', 'open', 'twin-of-open', 'by-fault']);
});

test('a release that is older than all on which a bug was judged is no green side for it', () => {
  const catalogue: any[] = [
    { id: 'judged', knownBugs: [seenOn('1.34.3', ['1.35.0'], { measuredAbsent: ['1.29.4'] })] },
    { id: 'skipped', knownBugs: [seenOn('1.34.3', ['1.35.0'])] },
  ];
  const idsOn = (green: string) => provableOn(['1.34.3', green], catalogue, catalogue).map(({ id }) => id);

  expect(idsOn('1.29.4')).toEqual(['judged']);
  expect(idsOn('1.36.1')).toEqual(['judged', 'skipped']);
});

test('with the usual releases, a check is left out only if its proof takes a build', () => {
  const catalogue: any[] = [
    { id: 'on-a-build', knownBugs: [seenOn('1.35.0', ['1.35.4'], { measured: ['1.35.2+fork'] })] },
    { id: 'never-seen', knownBugs: [seenOn('1.35.0', ['1.35.4'], { measured: [] })] },
  ];
  const idsOn = (...releases: string[]) => provableOn(releases, catalogue, catalogue, false).map(({ id }) => id);

  expect(idsOn('1.34.3')).toEqual(['never-seen']);
  expect(idsOn('1.35.0', '1.35.8')).toEqual(['on-a-build', 'never-seen']);
});
