import { breakagesIn, type Breakage } from './found-bugs.ts';
import type { CheckResult, ClusterIdentity, Judgement, Results, Verdict } from './schema.ts';
import { isJudged, isRed } from './verdicts.ts';

export interface ComparedCheck {
  id: string;
  rule: string;
  reports: string[];
  /** The verdict on each side; left out where that side lacks the check. */
  before?: Verdict;
  after?: Verdict;
  /** One line on why the check is in its group. */
  reason: string;
  /** Where it is broken on both sides, perhaps not in the same way: what was seen before. */
  reasonBefore?: string;
}

export interface IncomparableCheck extends ComparedCheck {
  why: 'skipped' | 'inconclusive' | 'absent' | 'different-subject';
  /** The rule is broken afterwards, though nobody can say whether that is new. The reason says so too. */
  redAfter: boolean;
}

export interface Comparison {
  before: ClusterIdentity;
  after: ClusterIdentity;
  fixed: ComparedCheck[];
  newBugs: ComparedCheck[];
  unchangedBugs: ComparedCheck[];
  stillPassing: ComparedCheck[];
  notComparable: IncomparableCheck[];
}

type Change = { group: 'fixed' | 'newBugs' | 'unchangedBugs' | 'stillPassing'; reason: string; reasonBefore?: string };
type Obstacle = Pick<IncomparableCheck, 'why' | 'reason'>;

export function compare(before: Results, after: Results): Comparison {
  const comparison: Comparison = {
    before: before.cluster,
    after: after.cluster,
    fixed: [],
    newBugs: [],
    unchangedBugs: [],
    stillPassing: [],
    notComparable: [],
  };
  const earlier = new Map(before.checks.map((check) => [check.id, check]));
  const later = new Map(after.checks.map((check) => [check.id, check]));
  for (const { id, rule, reports } of new Map([...earlier, ...later]).values()) {
    const [was, is] = [earlier.get(id), later.get(id)];
    const entry = { id, rule, reports, ...(was && { before: was.verdict }), ...(is && { after: is.verdict }) };
    const outcome = changeBetween(was, is);
    if (!('group' in outcome) && is?.verdict === 'fail') {
      // Nothing shows that it failed before, and a gate that let it through would never raise it again.
      comparison.newBugs.push({ ...entry, reason: `${is.reason} (${outcome.reason})` });
    } else if ('group' in outcome) {
      const { group, ...reasons } = outcome;
      comparison[group].push({ ...entry, ...reasons });
    } else {
      const redAfter = is !== undefined && [is, ...is.judgements].some(({ verdict }) => isRed(verdict));
      const reason = redAfter ? `${outcome.reason}; it is red after` : outcome.reason;
      comparison.notComparable.push({ ...entry, why: outcome.why, reason, redAfter });
    }
  }
  return comparison;
}

function changeBetween(was: CheckResult | undefined, is: CheckResult | undefined): Change | Obstacle {
  if (!was) return { why: 'absent', reason: 'absent before' };
  if (!is) return { why: 'absent', reason: 'absent after' };
  const unjudgedBefore = unjudged(was, 'before');
  if (unjudgedBefore) return unjudgedBefore;
  if (is.verdict !== 'skipped' && was.subjectKind !== is.subjectKind) {
    return { why: 'different-subject', reason: `the subject was ${was.subject} before and ${is.subject} after` };
  }
  // Looked for even in an inconclusive check: doubt about one judgement does not undo what another saw.
  const worsened = is.judgements.find(({ name }) => redness(named(is, name)) > redness(named(was, name)));
  if (worsened) {
    return { group: 'newBugs', reason: worsened.reason ? `${worsened.name}: ${worsened.reason}` : worsened.name };
  }
  if (redness([is]) > redness([was])) return { group: 'newBugs', reason: is.reason };
  const other = breakagesIn(is).find((breakage) => !wasBrokenAlike(was, breakage));
  if (other) return { group: 'newBugs', reason: `another bug: ${seenIn(is)}`, reasonBefore: seenIn(was) };
  const unjudgedAfter = unjudged(is, 'after');
  if (unjudgedAfter) return unjudgedAfter;
  if (isRed(is.verdict)) return { group: 'unchangedBugs', reason: seenIn(is), reasonBefore: seenIn(was) };
  if (!isRed(was.verdict)) return { group: 'stillPassing', reason: is.reason };
  const dropped = was.judgements.find(({ name, verdict }) => isRed(verdict) && named(is, name).length === 0);
  if (dropped) return { why: 'absent', reason: `"${dropped.name}" was red before and was not judged after` };
  return { group: 'fixed', reason: was.reason };
}

/** Whether the earlier check saw this judgement broken as badly, and by the same bug as far as records tell. */
export function wasBrokenAlike(was: CheckResult | undefined, { check, judgement, record }: Breakage): boolean {
  if (!was || !isJudged(was.verdict) || was.subjectKind !== check.subjectKind) return false;
  // A record tells two bugs apart only where both runs had it to look for.
  const isCited = (bug: Breakage['record'], { bugs }: CheckResult): boolean => !!bugs?.some(({ id }) => id === bug?.id);
  return breakagesIn(was, named(was, judgement.name)).some(
    (earlier) =>
      redness([earlier]) >= redness([judgement]) &&
      (earlier.record?.id === record?.id || !(isCited(record, was) || isCited(earlier.record, check))),
  );
}

/** Every broken judgement, where a check's own reason tells only of the first. */
export function seenIn({ judgements, reason: whole }: CheckResult): string {
  const broken = judgements.filter(({ verdict }) => isRed(verdict));
  return broken.map(({ name, reason }) => (reason ? `${name}: ${reason}` : name)).join('; ') || whole;
}

function unjudged({ verdict, reason }: CheckResult, side: 'before' | 'after'): Obstacle | undefined {
  if (verdict !== 'skipped' && verdict !== 'inconclusive') return undefined;
  return { why: verdict, reason: `${verdict} ${side}: ${reason}` };
}

function named(check: CheckResult, name: string): Judgement[] {
  return check.judgements.filter((judgement) => judgement.name === name);
}

/** A failure outranks a known bug, since it lacks that bug's signature and so may be another. */
function redness(judged: { verdict: Verdict }[]): number {
  const verdicts = judged.map(({ verdict }) => verdict);
  if (verdicts.includes('fail')) return 2;
  return verdicts.includes('known-bug') ? 1 : 0;
}
