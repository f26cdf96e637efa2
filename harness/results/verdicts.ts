import type { CheckResult, Judgement, Results, Verdict } from './schema.ts';

const worstFirst: Verdict[] = ['fail', 'inconclusive', 'known-bug', 'skipped', 'pass'];

interface Conclusion {
  verdict: Verdict;
  reason: string;
}

/** No verdicts at all is inconclusive: nothing was seen, so nothing passed. */
export function worstVerdict(verdicts: Verdict[]): Verdict {
  return worstFirst.find((verdict) => verdicts.includes(verdict)) ?? 'inconclusive';
}

/** Whether the rule was seen broken. */
export function isRed(verdict: Verdict): verdict is 'fail' | 'known-bug' {
  return verdict === 'fail' || verdict === 'known-bug';
}

/** Whether the rule was seen either to hold or to be broken. */
export function isJudged(verdict: Verdict): boolean {
  return verdict === 'pass' || isRed(verdict);
}

/** What an attempt saw broken stays broken, so only one that saw nothing of the sort may be made again. */
export function meritsSecondAttempt({ verdict, judgements }: Pick<CheckResult, 'verdict' | 'judgements'>): boolean {
  return verdict === 'inconclusive' && !judgements.some((judgement) => isRed(judgement.verdict));
}

export function decide(judgements: Judgement[], sceneProblem?: string): Conclusion {
  const verdict = worstVerdict(judgements.map((judgement) => judgement.verdict));
  if (sceneProblem !== undefined && verdict !== 'fail') {
    return { verdict: 'inconclusive', reason: oneLine(sceneProblem) || 'the scene could not be set' };
  }
  const deciding = judgements.find((judgement) => judgement.verdict === verdict);
  if (!deciding) return { verdict, reason: 'no judgement ran' };
  if (verdict === 'pass') return { verdict, reason: oneLine(judgements.map(({ name }) => name).join('; ')) };
  const detail = deciding.reason || (verdict === 'inconclusive' ? 'could not be judged' : 'did not hold');
  return { verdict, reason: oneLine(`${deciding.name}: ${detail}`) };
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Why a check's verdict cannot have come from its own judgements and rounds, if it cannot. */
export function contradictionIn(check: CheckResult): string | undefined {
  const { verdict, judgements, repeats, firstAttempt } = check;
  if (firstAttempt && !meritsSecondAttempt(firstAttempt)) return 'its first attempt had already judged it';
  if (repeats && worstVerdict(repeats) !== verdict) {
    return `its verdict is "${verdict}", but its rounds give "${worstVerdict(repeats)}"`;
  }
  const decided = decide(judgements).verdict;
  const explainedByScene = verdict === 'inconclusive' && decided !== 'fail';
  const explainedByNeed = verdict === 'skipped' && judgements.every((judgement) => judgement.verdict === 'pass');
  if (verdict === decided || explainedByScene || explainedByNeed) return undefined;
  return `its verdict is "${verdict}", but ${judgements.length > 0 ? `its judgements give "${decided}"` : 'no judgement ran'}`;
}

export function everyVerdictOf(check: CheckResult): Verdict[] {
  return [check.verdict, ...check.judgements.map(({ verdict }) => verdict), ...(check.repeats ?? [])];
}

/** The selected checks that have no result. One shard of several does not record its share: merging counts those. */
export function missingChecks(results: Results): string[] {
  if (results.shard && results.shard.total > 1) return [];
  const present = new Set(results.checks.map(({ id }) => id));
  return results.selected.filter((id) => !present.has(id));
}

export function countVerdicts(checks: readonly { verdict: Verdict }[]): Record<Verdict, number> {
  const counts = { pass: 0, fail: 0, 'known-bug': 0, skipped: 0, inconclusive: 0 };
  for (const { verdict } of checks) counts[verdict] += 1;
  return counts;
}

/** Stands for all the rounds of one check by the first of its worst. */
export function foldRepeats(rounds: CheckResult[]): CheckResult {
  const repeats = rounds.map(({ verdict }) => verdict);
  const worst = rounds.find(({ verdict }) => verdict === worstVerdict(repeats));
  if (!worst) throw new Error('Cannot fold repeats: there are no rounds.');
  const stranger = rounds.find(({ id }) => id !== worst.id);
  if (stranger) throw new Error(`Cannot fold repeats: "${worst.id}" and "${stranger.id}" are different checks.`);
  return rounds.length > 1 ? { ...worst, repeats } : worst;
}

export function varies(check: CheckResult): boolean {
  return new Set(check.repeats).size > 1;
}

export function areaOf(id: string): string {
  return id.split('/')[0] ?? id;
}
