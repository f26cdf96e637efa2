// The gate's reasons as every format lays them out: by name, each next step said once.
import type { FoundBug } from '../results/found-bugs.ts';
import type { Reason } from '../results/gate.ts';
import type { CheckResult, Verdict } from '../results/schema.ts';
import { termsIn } from './explanations.ts';
import type { Findings } from './findings.ts';

export interface ReasonGroup {
  readonly reasons: Reason[];
  readonly nextStep: string | undefined;
}

export interface Standing {
  readonly title: string;
  readonly tone: Verdict;
  readonly groups: ReasonGroup[];
  /** The meaning of each of our own words that the reasons use. */
  readonly terms: string[];
}

const reportIt = 'No known bug of this release explains it, and it cannot be waived. Report it, with its evidence.';

/** A bug that has no record is waived by its check. */
function fixOrWaive(hasRecord: boolean): string {
  const waiver = `{ ${hasRecord ? 'bug' : 'check'}: ID, reason: REASON, owner: OWNER, expires: YYYY-MM-DD }`;
  return `Move to a release with the fix, or add ${waiver} under "waivers:" in the file that --waivers names.`;
}

/** What keeps the run from clearing a release. */
export function obstaclesIn({ decision: { blockers, doubts }, checks, bugs }: Findings): Standing[] {
  const checkOf = ({ name }: Reason): CheckResult | undefined => checks.find(({ id }) => id === name);
  // Results of older releases have no remedy, and no advice is better than advice that does not fit.
  const remedyOf = (reason: Reason): string | undefined => {
    const check = checkOf(reason);
    return check?.remedy ?? check?.judgements.find(({ remedy }) => remedy)?.remedy;
  };
  const termsOf = (reasons: Reason[]): string[] => [
    ...new Set(reasons.flatMap((reason) => checkOf(reason) ?? []).flatMap(termsIn)),
  ];
  const unrecorded = ({ name }: Reason): FoundBug | undefined => bugs.find(({ id, record }) => id === name && !record);
  const stepOf = (blocker: (typeof blockers)[number]): string | undefined =>
    ({ fail: reportIt, 'known-bug': fixOrWaive(!unrecorded(blocker)), shortfall: remedyOf(blocker) })[blocker.kind];
  const inPlainWords = blockers.map((blocker) => {
    // A failure with no record is told by its check's reason, which may be a matcher's dump.
    const { name, observed } = unrecorded(blocker)?.sightings[0]?.judgement ?? {};
    if (blocker.kind === 'fail' && observed) return { ...blocker, text: `${name}: ${observed}` };
    // A certification's reasons stand alone, and so open with the name that they follow here.
    const opening = `${blocker.name} `;
    return blocker.text.startsWith(opening)
      ? { ...blocker, text: `it ${blocker.text.slice(opening.length)}` }
      : blocker;
  });
  return [
    ...standing('Blocks a release', 'fail', inPlainWords, stepOf),
    ...standing('In doubt', 'inconclusive', doubts, remedyOf, termsOf(doubts)),
  ];
}

/** What is broken, and is let through by a waiver, the baseline or the policy. */
export function allowancesIn({
  decision: { blockers, waived, inBaseline },
  newlyBroken,
  checks,
}: Findings): Standing[] {
  const told = new Set([...blockers, ...waived].flatMap((reason) => reason.checks));
  const tolerated = checks
    .filter(({ id }) => newlyBroken.includes(id) && !told.has(id))
    .map(({ id, reason }) => ({ name: id, text: reason, checks: [id] }));
  return [
    ...standing('Newly broken, but within the policy', 'known-bug', tolerated),
    ...standing('Failed in the baseline too', 'known-bug', inBaseline),
    ...standing('Waived', 'known-bug', waived),
  ];
}

/** The checks that a reason is about, unless its name already says so. */
export function checksBehind({ name, checks }: Reason): string[] {
  return checks.filter((id) => id !== name);
}

function standing<T extends Reason>(
  title: string,
  tone: Verdict,
  reasons: T[],
  nextStepOf: (reason: T) => string | undefined = () => undefined,
  terms: string[] = [],
): Standing[] {
  const groups = [...new Set(reasons.map(nextStepOf))].map((nextStep) => ({
    nextStep,
    reasons: reasons.filter((reason) => nextStepOf(reason) === nextStep),
  }));
  return reasons.length > 0 ? [{ title: `${title} (${reasons.length})`, tone, groups, terms }] : [];
}
