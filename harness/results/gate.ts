// The one answer of run, merge, compare, matrix and certify, from which the exit code and every report come.
import { impacts } from '../bugs/bugs.ts';
import { compare, seenIn, wasBrokenAlike } from './comparison.ts';
import { doubtsAbout, type Coverage, type Reason } from './doubts.ts';
import { breakagesIn, bugsBehind, type Breakage } from './found-bugs.ts';
import { policyInWords, reaches, waiversFor, type Policy } from './policy.ts';
import type { CheckResult, Results } from './schema.ts';
import { everyVerdictOf, isRed } from './verdicts.ts';
import { holdsAt, type Waiver } from './waivers.ts';

export type { Reason };

/** What decides whether a run blocks a release. */
export interface Gate extends Policy, Coverage {
  /** What a certification asks beyond the policy, and this run lacks. */
  shortfalls?: Reason[];
}

export interface Decision {
  outcome: 'blocked' | 'in-doubt' | 'clear';
  /** Failures first, then known bugs by impact. */
  blockers: (Reason & { kind: 'fail' | 'known-bug' | 'shortfall' })[];
  doubts: Reason[];
  /** The known bugs that would block but for a waiver. */
  waived: (Reason & { waivers: Waiver[] })[];
  /** The failures that would block but for the baseline, each with what was seen then and now. */
  inBaseline: Reason[];
  /** In words, as in "no failure, and no known bug unless waived". */
  policy: string;
}

export const exitCodes: Record<Decision['outcome'], number> = { clear: 0, blocked: 1, 'in-doubt': 3 };

export function decisionOn(results: Results, gate: Gate = {}): Decision {
  const { baseline, failOn, strict = false, shortfalls = [] } = gate;
  const breakages = results.checks.flatMap(everyBreakageIn);
  const isNew = baseline ? newSince(baseline, results, strict) : () => true;
  const isForbidden = (one: Breakage): boolean => {
    const isTooBad = failOn !== undefined && reaches(one, failOn);
    // A bug that the policy forbids is no better for being on a release that should not have it.
    if (one.verdict === 'fail') return isNew(one) || (isTooBad && one.record !== undefined);
    if (isTooBad) return true;
    return (strict || (baseline !== undefined && !failOn)) && isNew(one);
  };
  const inForce = gate.waivers?.filter((waiver) => holdsAt(waiver, results.startedAt));
  const forbidden = breakages.filter(isForbidden);
  const blocking = forbidden.filter((one) => waiversFor(one, inForce).length === 0);
  const blockers: Decision['blockers'] = [
    ...byBug(blocking, (first, all) => ({ kind: first.verdict, text: whyItBlocks(first, all, gate) })),
    ...shortfalls.map((reason) => ({ ...reason, kind: 'shortfall' as const })),
  ];
  const doubts = doubtsAbout(results, gate).filter(
    ({ name }) => !shortfalls.some((shortfall) => shortfall.name === name),
  );
  return {
    outcome: blockers.length > 0 ? 'blocked' : doubts.length > 0 ? 'in-doubt' : 'clear',
    blockers,
    doubts,
    waived: byBug(
      forbidden.filter((one) => !blocking.includes(one)),
      ({ symptom }, all) => {
        const waivers = [...new Set(all.flatMap((one) => waiversFor(one, inForce)))];
        const terms = waivers.map(({ owner, expires, reason }) => `waived by ${owner} until ${expires}: ${reason}`);
        return { waivers, text: `${symptom}; ${terms.join('; ')}` };
      },
    ),
    inBaseline: byBug(
      breakages.filter((one) => one.verdict === 'fail' && !forbidden.includes(one)),
      ({ check }) => {
        const was = baseline?.checks.find(({ id }) => id === check.id) ?? check;
        return { text: `Before: ${seenIn(was)}. Now: ${seenIn(check)}` };
      },
    ),
    policy: policyInWords(gate, baseline !== undefined),
  };
}

export function exitCodeOf(results: Results, gate: Gate = {}): number {
  return exitCodes[decisionOn(results, gate).outcome];
}

/** The ids of the checks that are broken, and that the baseline does not show broken in the same way. */
export function newlyBroken(results: Results, baseline: Results, strict = false): string[] {
  const { newBugs, notComparable } = compare(baseline, results);
  return [
    ...newBugs,
    ...notComparable.filter(({ redAfter, before }) => strict && redAfter && before !== 'known-bug'),
  ].map(({ id }) => id);
}

/** A check that is newly broken may show an old bug beside the new one. */
function newSince(baseline: Results, results: Results, strict: boolean): (breakage: Breakage) => boolean {
  const ids = new Set(newlyBroken(results, baseline, strict));
  const earlier = new Map(baseline.checks.map((check) => [check.id, check]));
  return (breakage) => ids.has(breakage.check.id) && !wasBrokenAlike(earlier.get(breakage.check.id), breakage);
}

/** A red verdict counts even with no judgement behind it, as when it is that of another round. */
function everyBreakageIn(check: CheckResult): Breakage[] {
  const bare = [...new Set(everyVerdictOf(check))]
    .filter(isRed)
    .filter((verdict) => !check.judgements.some((judgement) => judgement.verdict === verdict));
  return breakagesIn(check, [...check.judgements, ...bare.map((verdict) => ({ name: check.rule, verdict }))]);
}

/** One reason for each bug, worst first. `describe` gets the worst of its breakages, and all of them. */
function byBug<T extends { text: string }>(
  breakages: Breakage[],
  describe: (first: Breakage, all: Breakage[]) => T,
): (Reason & T)[] {
  return bugsBehind(breakages).flatMap(({ id, verdict, sightings }) => {
    const all = breakages.filter((one) => one.id === id);
    const first = all.find((one) => one.verdict === verdict);
    return first ? [{ name: id, checks: sightings.map(({ check }) => check.id), ...describe(first, all) }] : [];
  });
}

function whyItBlocks({ verdict, symptom, record, check }: Breakage, all: Breakage[], gate: Gate): string {
  if (verdict === 'fail') return record ? `${symptom} (this release should not have it)` : check.reason;
  const [expired] = all.flatMap((one) => waiversFor(one, gate.waivers));
  const unweighed = gate.failOn ? `no record gives its impact, so it may be ${gate.failOn} or worse` : 'a known bug';
  const waiver = expired ? `its waiver expired on ${expired.expires}` : 'not waived';
  return `${symptom} (${record ? impacts[record.impact] : unweighed}; ${waiver})`;
}
