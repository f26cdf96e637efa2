import { describe, expect, test } from 'vitest';
import { advise } from './advice.ts';
import { knowledgeOf } from './known-releases.ts';
import { namedRelease } from './named-release.ts';
import { bugOf, sampleCoverage, sampleUpgrade } from './testing/upgrades.ts';

const ids = (bugs) => bugs.map(({ bug }) => bug);

test('advice is worst first, and says what was measured and what was reproduced', () => {
  const bugs = [
    bugOf('mild', 'nuisance', '1.32.0', '1.34.0'),
    bugOf('grave', 'data-loss', '1.32.0', '1.34.0'),
    bugOf('lasting', 'stuck', '1.32.0', '1.34.9', '1.35.0'),
  ];
  expect(advise(bugs, { '1.32.2': { mild: 'present' }, '1.34.3': {} }, '1.32.2', '1.34.5')).toMatchObject({
    fixed: [
      { bug: 'grave', reproduced: false, grounds: { from: 'read' } },
      { bug: 'mild', reproduced: true, grounds: { from: 'measured', to: 'read' } },
    ],
    introduced: [],
    remaining: [{ bug: 'lasting', nearestFix: { release: '1.34.9' } }],
  });
});

test.each([
  ['1.34.3', '1.35.0', 'mayBring'],
  ['1.33.0', '1.34.3', 'mayHave'],
  ['1.35.0', '1.34.3', 'mayHave'],
  ['1.34.3', '1.35.2', 'mayFix'],
  ['1.35.0', '1.35.1', 'remaining'],
  ['1.35.0', '1.35.2', 'fixed'],
])('from %s to %s, a bug of 1.35 with no known start is only in %s', (from, to, group) => {
  const advice = advise([bugOf('old', 'outage', undefined, '1.35.2', '1.36.0')], {}, from, to);
  expect(Object.keys(advice).filter((key) => Array.isArray(advice[key]) && advice[key].length > 0)).toEqual([group]);
});

test.each([
  ['v1.34.3', '1.34.3', 'upstream', 'exact'],
  ['1.30', '1.30.0', 'upstream', 'minor'],
  [' v1.34.3-gke.1+a\n', '1.34.3', 'vendor', 'exact'],
  ['4.19.0', '1.32.5', 'openshift', 'exact'],
  ['4.19.9', '1.32.6', 'openshift', 'guess'],
  ['4.19.43', '1.32.13', 'openshift', 'exact'],
  ['4.17.0', '1.30.4', 'openshift', 'guess'],
  ['4.20', '1.33.4', 'openshift', 'minor'],
  ['5.0.0', '1.36.0', 'openshift', 'guess'],
])('%j is %s', (name, release, maker, precision) => {
  expect(namedRelease(name)).toMatchObject({ release, maker, precision });
});

test.each(['', 'latest', '1', '1.28.9', '1.3', '1.34.03', '1.34.3.1', '1.34.x', '2.0.0', '4.15.0', '4.99'])(
  '%j is refused',
  (name) => expect(() => namedRelease(name)).toThrow(/no data on a release.*Kubernetes from 1.29.*OpenShift from 4.16/),
);

test.each([
  ['1.34.8', 'read'],
  ['1.34.9', 'beyond'],
  ['1.36.1', 'young'],
  ['1.37.0', 'beyond'],
  ['1.38.0', 'beyond'],
])('what is known of %s is: %s', (release, knowledge) => expect(knowledgeOf(sampleCoverage, release)).toBe(knowledge));

describe('the best known patch', () => {
  const best = (bugs, from: string, to?: string) => sampleUpgrade(bugs, from, to).recommended.to;

  test('is the newest whose notes were read', () => expect(best([], '1.33.4', '1.34')).toBe('1.34.8'));

  test('lies beyond the notes only as far as a known fix', () => {
    expect(best([bugOf('a', 'outage', '1.34.0', '1.34.9')], '1.33.4', '1.34')).toBe('1.34.9');
  });

  test('stops short of a regression that is worse than what it would fix', () => {
    const bugs = [bugOf('a', 'outage', '1.34.6'), ...['b', 'c'].map((id) => bugOf(id, 'stuck', '1.34.0', '1.34.7'))];
    expect(best(bugs, '1.34.1')).toBe('1.34.5');
  });

  test('is never older than what runs', () => {
    expect(best([bugOf('a', 'outage', '1.35.2')], '1.35.4')).toBe('1.35.5');
    expect(best([], '1.35.7')).toBe('1.35.7');
  });

  test('displaces a chosen patch only if it is better', () => {
    const bugs = [bugOf('a', 'outage', '1.34.0', '1.34.4')];
    expect(['1.34.3', '1.34.4', '1.34.11'].map((to) => best(bugs, '1.33.4', to))).toEqual([
      '1.34.8',
      '1.34.4',
      '1.34.11',
    ]);
  });

  test('is one that OpenShift is known to carry, for those who run that', () => {
    expect(best([], '4.20.0', '4.21')).toBe('1.34.7');
  });

  test('is in the next minor, once its own has ended and has nothing better', () => {
    expect(best([], '1.33.13')).toBe('1.34.8');
  });
});

test('a later minor is not recommended for having fewer known bugs', () => {
  const { recommended, path } = sampleUpgrade([bugOf('a', 'data-loss', '1.30.0', '1.37.0')], '1.35.1');
  expect(recommended.to).toBe('1.35.5');
  expect(path.slice(0, 3).map(({ to, knowledge }) => `${to} ${knowledge}`)).toEqual([
    '1.35.5 read',
    '1.36.2 young',
    '1.37.4 beyond',
  ]);
});

test('the path has one release of each minor between, with what that brings', () => {
  const { path } = sampleUpgrade([bugOf('a', 'outage', '1.33.0', '1.34.0')], '1.32.2', '1.35.1');
  expect(path.map(({ to, introduced }) => [to, ids(introduced)])).toEqual([
    ['1.33.12', ['a']],
    ['1.34.8', []],
    ['1.35.1', []],
  ]);
});
