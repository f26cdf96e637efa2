import { expect, test } from 'vitest';
import type { Gate } from '../results/gate.ts';
import type { Results } from '../results/schema.ts';
import { sampleCheck, sampleResults, sampleShowing, sampleWaiver } from '../results/testing/samples.ts';
import { findingsOf } from './findings.ts';

const headline = (results: Results, gate?: Gate) => findingsOf(results, gate).headline.text;
const buggy = sampleResults({
  checks: [sampleShowing('a/0', 'example#1', 'outage'), sampleShowing('a/1', 'example#2', 'stuck'), sampleCheck()],
});
const found = 'Found 2 known bugs, of which 1 causes an outage; 1.34.4 fixes that one.';
const policy = 'Policy: no failure, and no known bug of impact outage or worse unless waived.';

test('with no policy it clears nothing, and names the worst impact and its fix', () => {
  expect(headline(buggy)).toBe(`No new failure: Kubernetes v1.34.3 on kind, in 3 checks. ${found}`);
});

test('with a policy it states the policy', () => {
  expect(headline(buggy, { failOn: 'outage' })).toBe(
    `Blocked: Kubernetes v1.34.3 on kind has 1 known bug that the policy forbids. ${found} ${policy}`,
  );
  expect(headline(buggy, { failOn: 'outage', waivers: [sampleWaiver({ check: undefined, bug: 'example#1' })] })).toBe(
    `Clear: Kubernetes v1.34.3 on kind meets the policy in 3 checks. ${found} 1 is waived. ${policy}`,
  );
});

test.each(['pass', 'fail', 'known-bug', 'inconclusive', 'skipped'] as const)('a %s names the cluster', (verdict) => {
  const cluster = { ...buggy.cluster, provider: 'existing' as const, server: 'https://candidate.invalid:6443' };
  expect(headline(sampleResults({ cluster, checks: [sampleCheck({ verdict })] }))).toContain(
    'Kubernetes v1.34.3 at candidate.invalid:6443',
  );
});

test('a MicroShift of our own is not said to be on kind', () => {
  const cluster = { ...buggy.cluster, provider: 'microshift' as const, openshift: '4.21.0', microshift: true };
  expect(headline(sampleResults({ cluster }))).toContain('MicroShift 4.21.0 (Kubernetes v1.34.3), in 1 check');
});

test("a runtime's bug is fixed by a later runtime, whatever the release of Kubernetes", () => {
  const check = sampleShowing('a/0', 'containerd#1', 'outage');
  const bugs = check.bugs!.map((bug) => ({ ...bug, component: 'containerd' }));
  expect(headline(sampleResults({ checks: [{ ...check, bugs }] }))).toContain('a later containerd fixes it.');
});
