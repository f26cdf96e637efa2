import type { CheckResult, Results, Verdict } from '../results/schema.ts';
import { countVerdicts, exitCodeOf, missingChecks, varies, worstVerdict } from '../results/verdicts.ts';
import { counted, verdictCount, worstFirst } from './wording.ts';

export interface SkipGroup {
  readonly reason: string;
  readonly remedy: string | undefined;
  readonly ids: string[];
}

export interface Headline {
  readonly text: string;
  readonly tone: Verdict;
}

/** What every summary of a run has to tell, whatever its format. */
export interface Findings {
  readonly headline: Headline;
  readonly counts: { verdict: Verdict; count: number }[];
  readonly checks: CheckResult[];
  readonly bugs: CheckResult[];
  readonly inconclusive: CheckResult[];
  readonly skips: SkipGroup[];
  readonly varied: CheckResult[];
  readonly referencePasses: CheckResult[];
  readonly cutShort: string | undefined;
}

export function findingsOf(results: Results): Findings {
  const checks = results.checks.toSorted(
    (a, b) => worstFirst.indexOf(a.verdict) - worstFirst.indexOf(b.verdict) || a.id.localeCompare(b.id, 'en'),
  );
  const having = (...verdicts: Verdict[]): CheckResult[] => checks.filter(({ verdict }) => verdicts.includes(verdict));
  const counts = countVerdicts(checks);
  return {
    headline: headlineOf(counts, results),
    counts: worstFirst.map((verdict) => ({ verdict, count: counts[verdict] })).filter(({ count }) => count > 0),
    checks,
    bugs: having('fail', 'known-bug'),
    inconclusive: having('inconclusive'),
    skips: groupByReason(having('skipped')),
    varied: checks.filter(varies),
    referencePasses: having('pass').filter(({ subjectKind }) => subjectKind === 'reference-operator'),
    cutShort: cutShortNotice(results),
  };
}

export function runDescription({ checks, shard }: Results): string {
  return counted(checks.length, 'check') + (shard ? ` (shard ${shard.index} of ${shard.total})` : '');
}

function headlineOf(counts: Record<Verdict, number>, results: Results): Headline {
  const troubles: [Verdict, string][] = [
    ['fail', `${counted(counts.fail, 'check')} failed`],
    ['known-bug', `${verdictCount('known-bug', counts['known-bug'])} found`],
    ['inconclusive', `${counted(counts.inconclusive, 'check')} inconclusive`],
  ];
  const present = troubles.filter(([verdict]) => counts[verdict] > 0);
  if (present.length > 0) {
    return {
      tone: worstVerdict(present.map(([verdict]) => verdict)),
      text: present.map(([, text]) => text).join(', '),
    };
  }
  if (cutShortNotice(results)) return { tone: 'inconclusive', text: 'The run did not finish' };
  if (counts.pass === 0) return { tone: 'inconclusive', text: 'Nothing was judged' };
  if (results.leftovers.length > 0) return { tone: 'inconclusive', text: 'No bugs found, but clean-up did not finish' };
  if (exitCodeOf(results, { strict: true }) !== 0) return { tone: 'inconclusive', text: 'The verdicts are in doubt' };
  return { tone: 'pass', text: counts.skipped > 0 ? 'No bugs found in the checks that ran' : 'No bugs found' };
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
