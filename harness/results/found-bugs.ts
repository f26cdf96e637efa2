import { byImpact } from '../bugs/bugs.ts';
import type { CheckResult, CitedBug, Judgement, Results } from './schema.ts';
import { isRed } from './verdicts.ts';

/** One thing that is wrong with a cluster, however many checks it broke. */
export interface FoundBug {
  /** A record's id; else a known bug's report, or the check that failed in a way that nobody has reported. */
  id: string;
  symptom: string;
  verdict: 'fail' | 'known-bug';
  record?: CitedBug;
  /** With the first judgement that showed it. */
  sightings: { check: CheckResult; judgement: Judgement }[];
}

/** One judgement that was broken, and the bug that broke it. */
export interface Breakage extends Omit<FoundBug, 'sightings'> {
  check: CheckResult;
  judgement: Judgement;
}

export function breakagesIn(check: CheckResult, judgements = check.judgements): Breakage[] {
  return judgements.flatMap((judgement) => {
    const { name, verdict } = judgement;
    if (!isRed(verdict)) return [];
    const shown = check.bugs?.filter(({ shownBy }) => shownBy.includes(name)) ?? [];
    // Two bugs of one release may break one judgement, and neither may hide behind the other.
    const listed = shown.filter((record) => record.listed);
    const declared = check.reports.find((link) => isDeclaredAs(link, judgement));
    const report = declared ?? check.reports.find((link) => !judgements.some((other) => isDeclaredAs(link, other)));
    return (listed.length > 0 ? listed : [declared ? undefined : shown[0]]).map((record) => ({
      id: record?.id ?? (verdict === 'known-bug' ? report : undefined) ?? check.id,
      symptom: record?.symptom ?? `Not so: ${name}`,
      verdict,
      record,
      check,
      judgement,
    }));
  });
}

/** A judgement's reason is all that results keep of which bug the config declared for it. */
function isDeclaredAs(link: string, { reason = '' }: Judgement): boolean {
  return reason.endsWith(`(declared by the config: ${link})`);
}

/** Failures first, then by impact. */
export function foundBugs({ checks }: Pick<Results, 'checks'>): FoundBug[] {
  return bugsBehind(checks.flatMap((check) => breakagesIn(check)));
}

export function bugsBehind(breakages: Breakage[]): FoundBug[] {
  const found = new Map<string, FoundBug>();
  for (const { id, symptom, verdict, record, check, judgement } of breakages) {
    const bug = found.get(id) ?? { id, symptom, verdict, record, sightings: [] };
    if (verdict === 'fail') bug.verdict = verdict;
    if (bug.sightings.at(-1)?.check !== check) bug.sightings.push({ check, judgement });
    found.set(id, bug);
  }
  return [...found.values()].toSorted(
    (one, other) =>
      Number(other.verdict === 'fail') - Number(one.verdict === 'fail') ||
      (one.record && other.record ? byImpact(one.record, other.record) : Number(!!one.record) - Number(!!other.record)),
  );
}

/** Those that the release is listed with, and that no check saw though one looked. */
export function absentBugs({ checks }: Pick<Results, 'checks'>): CitedBug[] {
  const cited = checks.flatMap(({ bugs = [] }) => bugs);
  const isPresent = (id: string): boolean => cited.some((bug) => bug.id === id && bug.seen === 'present');
  const absent = cited.filter(({ id, listed, seen }) => listed && seen === 'absent' && !isPresent(id));
  return [...new Map(absent.map((bug) => [bug.id, bug])).values()];
}

export function withFoundBugs(results: Results): Results {
  const bugs = foundBugs(results).map(({ id, symptom, verdict, sightings }) => ({
    id,
    symptom,
    verdict,
    checks: sightings.map(({ check }) => check.id),
  }));
  return { ...results, bugs };
}
