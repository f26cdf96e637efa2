import { absentBugs, foundBugs, type FoundBug } from '../results/found-bugs.ts';
import { decisionOn, newlyBroken, type Decision, type Gate } from '../results/gate.ts';
import type { CheckResult, CitedBug, Results, Verdict } from '../results/schema.ts';
import { countVerdicts, missingChecks } from '../results/verdicts.ts';
import { headlineOf, type Headline } from './headline.ts';
import { counted, worstFirst } from './wording.ts';

export interface SkipGroup {
  readonly reason: string;
  readonly remedy: string | undefined;
  readonly ids: string[];
}

/** What every summary of a run has to tell, whatever its format. */
export interface Findings {
  readonly headline: Headline;
  readonly decision: Decision;
  readonly counts: { verdict: Verdict; count: number }[];
  readonly checks: CheckResult[];
  readonly bugs: FoundBug[];
  readonly absent: CitedBug[];
  /** The ids of the checks that a baseline does not excuse. */
  readonly newlyBroken: string[];
  readonly excluded: string[];
  readonly skips: SkipGroup[];
  /** Judged only at the second attempt, each with why the first was inconclusive. */
  readonly secondAttempts: { id: string; reason: string }[];
  readonly referencePasses: CheckResult[];
  readonly cutShort: string | undefined;
}

export function findingsOf(results: Results, gate: Gate = {}): Findings {
  const checks = results.checks.toSorted(
    (a, b) => worstFirst.indexOf(a.verdict) - worstFirst.indexOf(b.verdict) || a.id.localeCompare(b.id, 'en'),
  );
  const having = (...verdicts: Verdict[]): CheckResult[] => checks.filter(({ verdict }) => verdicts.includes(verdict));
  const counts = countVerdicts(checks);
  const bugs = foundBugs({ checks });
  const decision = decisionOn(results, gate);
  return {
    headline: headlineOf(results, bugs, decision, gate),
    decision,
    counts: worstFirst.map((verdict) => ({ verdict, count: counts[verdict] })).filter(({ count }) => count > 0),
    checks,
    bugs,
    absent: absentBugs(results),
    newlyBroken: gate.baseline ? newlyBroken(results, gate.baseline, gate.strict) : [],
    excluded: results.excluded ?? [],
    skips: groupByReason(having('skipped')),
    secondAttempts: having('fail', 'known-bug', 'pass').flatMap(({ id, firstAttempt }) =>
      firstAttempt ? [{ id, reason: firstAttempt.reason }] : [],
    ),
    referencePasses: having('pass').filter(({ subjectKind }) => subjectKind === 'reference-operator'),
    cutShort: cutShortNotice(results),
  };
}

export function runDescription({ checks, shard }: Results): string {
  return counted(checks.length, 'check') + (shard ? ` (shard ${shard.index} of ${shard.total})` : '');
}

function groupByReason(skipped: CheckResult[]): SkipGroup[] {
  const groups = new Map<string, SkipGroup>();
  for (const { id, reason, remedy } of skipped) {
    const key = JSON.stringify([reason, remedy]);
    groups.set(key, { reason, remedy, ids: [...(groups.get(key)?.ids ?? []), id] });
  }
  return [...groups.values()];
}

function cutShortNotice(results: Results): string | undefined {
  const missing = missingChecks(results).length;
  if (results.ended === 'finished' && missing === 0) return undefined;
  const what = {
    finished: 'The run ended early',
    interrupted: 'The run was interrupted',
    running: 'The run was killed, or is still going',
  }[results.ended];
  if (missing > 0) return `${what}: ${missing} of ${counted(results.selected.length, 'check')} did not finish.`;
  return results.shard ? `${what}: some of this shard's checks may be missing.` : `${what}.`;
}
