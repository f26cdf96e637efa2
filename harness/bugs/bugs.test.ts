import fc from 'fast-check';
import semver from 'semver';
import { expect, test } from 'vitest';
import { sampleBug } from '../results/testing/samples.ts';
import { affects, isCalled, mayAffect, nearestFix, rangeOf } from './bugs.ts';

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

const at = (release: string, more = {}) => ({
  release,
  grounds: 'read' as const,
  source: 'https://example.com/1',
  ...more,
});

test('a bug that was picked onto each minor spares the patches before the pick', () => {
  const bug = sampleBug(['1.29.10', '1.30.6', '1.31.2', '1.32.0'], {
    introduced: at('1.29.7'),
    alsoIntroduced: [at('1.30.3'), at('1.31.0')],
  });
  expect(rangeOf(bug)).toBe('>=1.29.7 <1.29.10 || >=1.30.3 <1.30.6 || >=1.31.0 <1.31.2');
});

test('a fix that was reverted ends, and nobody is sent to it', () => {
  const bug = sampleBug(['1.36.0'], { revertedIn: [at('1.36.3'), at('1.37.0')] });
  expect(rangeOf(bug)).toBe('>=1.32.0 <1.36.0 || >=1.36.3');
  expect(nearestFix(bug, '1.34.3')).toBeUndefined();
  const mended = { ...bug, fixedIn: [...bug.fixedIn, at('1.38.0')] };
  expect(rangeOf(mended)).toBe('>=1.32.0 <1.36.0 || >=1.36.3 <1.38.0');
  expect(nearestFix(mended, '1.34.3')?.release).toBe('1.38.0');
});

test('a fix that brought another bug gives way to the patch that mended that', () => {
  const bug = sampleBug([], { fixedIn: [at('1.34.4', { safeFrom: '1.34.6' })] });
  expect(nearestFix(bug, '1.34.3')?.release).toBe('1.34.6');
  expect(affects(bug, '1.34.4')).toBe(false);
});

test('a bug with no known start is listed only from the minor of its oldest fix', () => {
  const bug = sampleBug(['1.35.2', '1.36.0'], { introduced: undefined, startUnknown: true });
  expect(rangeOf(bug)).toBe('>=1.35.0 <1.35.2');
  expect(rangeOf({ ...bug, fixedIn: [at('1.36.0')] })).toBe('>=1.35.0 <1.36.0');
  expect(['1.34.3', '1.35.0', '1.35.2'].map((one) => mayAffect(bug, one))).toEqual([true, false, false]);
});

test('whatever a record says, its range holds just the releases that it affects', () => {
  const release = fc.tuple(fc.integer({ min: 30, max: 34 }), fc.nat(3)).map(([minor, patch]) => `1.${minor}.${patch}`);
  const some = fc.array(
    release.map((one) => at(one)),
    { maxLength: 3 },
  );
  const introduced = fc.option(
    release.map((one) => at(one)),
    { nil: undefined },
  );
  const fields = fc.record({
    introduced,
    alsoIntroduced: some,
    fixedIn: some,
    revertedIn: some,
    startUnknown: fc.boolean(),
  });
  fc.assert(
    fc.property(fields, release, (typed, version) => {
      const bug = sampleBug([], typed);
      expect(semver.satisfies(version, rangeOf(bug))).toBe(affects(bug, version));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a bug is called by its CVE, its fix or a pick, and not by another project's number", () => {
  const bug = sampleBug([], {
    id: 'example#1',
    report: 'https://example.com/a/issues/1',
    fix: 'https://example.com/a/pull/2',
    aliases: ['CVE-2025-5187', 'example#5'],
    fixedIn: [
      at('1.34.4', { source: 'https://example.com/a/pull/3' }),
      at('1.35.0', { source: 'https://example.com/b/pull/4' }),
    ],
  });
  const names = ['cve-2025-5187', '2', '#3', 'example#3', '5', 'https://example.com/a/pull/5'];
  expect([...names, '4', '5187', 'other#3'].filter((name) => isCalled(bug, name))).toEqual(names);
});

test('a bug is called by its id, its number or a link, and not by part of a number', () => {
  const bug = sampleBug([], { id: 'example#123', report: 'https://bugs.example.com/123' });
  const names = ['Example#123', '123', '#123', 'https://bugs.example.com/123/#comment-4', '12', '23', ''];
  expect(names.map((name) => isCalled(bug, name))).toEqual([true, true, true, true, false, false, false]);
});
