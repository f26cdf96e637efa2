import { describe, expect, test } from 'vitest';
import { bugOf, sampleCoverage, sampleUpgrade } from '../../bugs/testing/upgrades.ts';
import { decisionOnUpgrade } from './gate.ts';

describe('with a limit of outage', () => {
  const decide = (bugs, from: string, to: string, waivers = [], coverage = sampleCoverage) =>
    decisionOnUpgrade(sampleUpgrade(bugs, from, to, coverage), 'outage', waivers);

  test.each([
    ['brings an outage', bugOf('a', 'outage', '1.35.0'), 'blocked'],
    ['brings lost data', bugOf('a', 'data-loss', '1.35.0'), 'blocked'],
    ['passes through an outage', bugOf('a', 'outage', '1.34.0', '1.35.0'), 'blocked'],
    ['may bring an outage', bugOf('a', 'outage', undefined, '1.36.0'), 'in-doubt'],
    ['brings something less', bugOf('a', 'stuck', '1.35.0'), 'clear'],
    ['leaves an outage', bugOf('a', 'outage', '1.30.0'), 'clear'],
  ])('an upgrade that %s', (_, bug, outcome) => expect(decide([bug], '1.33.4', '1.35.1').outcome).toBe(outcome));

  test.each([
    ['1.34.3', '1.34.9', '1.34.9 is beyond the data'],
    ['1.34.9', '1.35.1', '1.34.9 is beyond the data'],
    ['1.35.1', '1.36.1', '1.36 is too new for its bugs to be known'],
    ['1.33', '1.34.3', '1.33 names no patch'],
    ['4.19.0', '4.20.3', 'the Kubernetes in 4.20.3 is not known'],
  ])('%s to %s is in doubt, though no bug is known', (from, to, doubt) => {
    expect(decide([], from, to)).toMatchObject({ outcome: 'in-doubt', doubts: [doubt] });
  });

  test('fixes that have no record leave a doubt', () => {
    expect(decide([], '1.34.3', '1.34.4', [], { ...sampleCoverage, recorded: 29 }).outcome).toBe('in-doubt');
  });

  test.each([
    ['2026-12-30', { outcome: 'clear', waived: ['a'], expired: [] }],
    ['2026-12-29', { outcome: 'blocked', waived: [], expired: ['a'] }],
  ])('a waiver that expires on %s', (expires, decision) => {
    const waiver = { bug: 'a', reason: 'No such pods.', owner: 'platform', expires };
    expect(decide([bugOf('a', 'outage', '1.34.0')], '1.33.4', '1.34.3', [waiver])).toMatchObject(decision);
  });
});
