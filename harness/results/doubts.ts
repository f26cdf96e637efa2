// What makes a run unfit to clear a release, whatever it found.
import { isSet, type Policy } from './policy.ts';
import type { CheckResult, Results } from './schema.ts';
import { contradictionIn, everyVerdictOf, isJudged, missingChecks, varies } from './verdicts.ts';

export interface Reason {
  /** A bug's or a check's id, or a few words. */
  name: string;
  text: string;
  /** The ids of the checks that it is about. Some may have no result. */
  checks: string[];
}

/** What a run is measured against. */
export interface Coverage {
  /** What already failed in these results does not block, and what they judged has to be judged again. */
  baseline?: Results;
  /** Where a shard is judged as one: the ids of the checks that the other shards answer for. */
  elsewhere?: string[];
}

/** Those of the run as a whole come first, since they often explain the rest. */
export function doubtsAbout(results: Results, { baseline, elsewhere, ...policy }: Coverage & Policy): Reason[] {
  return [
    ...unfinished(results),
    ...(elsewhere ? [] : unmerged(results)),
    ...(baseline ? [...unfitBaseline(baseline, results), ...lostCoverage(baseline, results, elsewhere)] : []),
    ...results.checks.flatMap(doubtOfCheck),
    ...turnedByRetry(results, isSet(policy) || baseline !== undefined),
    ...nothingJudged(results),
    ...leftovers(results),
  ];
}

function unfinished(results: Results): Reason[] {
  const checks = missingChecks(results);
  if (results.ended === 'finished' && checks.length === 0) return [];
  const how = {
    finished: 'It ended early',
    interrupted: 'It was interrupted',
    running: 'It was killed, or still runs',
  };
  const missing = checks.length > 0 ? `, with no result for ${checks.length} of ${results.selected.length} checks` : '';
  return [{ name: 'the run did not finish', text: `${how[results.ended]}${missing}.`, checks }];
}

function unmerged({ shard }: Results): Reason[] {
  if (!shard || shard.total === 1) return [];
  const name = `this is only shard ${shard.index} of ${shard.total}`;
  return [{ name, text: 'Join all the shards with "relapse merge", and judge that.', checks: [] }];
}

/** Against such a baseline, a known bug that is new cannot be told from one that was there. */
function unfitBaseline(baseline: Results, { shard }: Results): Reason[] {
  const isSameShard = shard?.index === baseline.shard?.index && shard?.total === baseline.shard?.total;
  const flaw = [
    unfinished(baseline).length > 0 && 'did not finish',
    !isSameShard && unmerged(baseline).length > 0 && 'is only one shard',
    baseline.earlier?.passed.length && 'is only a rerun with --failed',
    nothingJudged(baseline).length > 0 && 'judged nothing',
  ].find(Boolean);
  if (!flaw) return [];
  const text = `Run ${baseline.runId} cannot show what is new. Take the results of a whole run as the baseline.`;
  return [{ name: `the baseline ${flaw}`, text, checks: [] }];
}

function lostCoverage(baseline: Results, results: Results, elsewhere: string[] = []): Reason[] {
  const accounted = new Set([
    ...(results.excluded ?? []),
    ...(results.earlier?.passed ?? []),
    ...elsewhere,
    ...missingChecks(results),
  ]);
  const now = new Map(results.checks.map((check) => [check.id, check]));
  const byCause = new Map<string, string[]>();
  for (const was of baseline.checks.filter(({ id, verdict }) => isJudged(verdict) && !accounted.has(id))) {
    const cause = whyLost(was, now.get(was.id));
    if (cause) byCause.set(cause, [...(byCause.get(cause) ?? []), was.id]);
  }
  if (byCause.size === 0) return [];
  const checks = [...byCause.values()].flat();
  const causes = [...byCause].map(([cause, ids]) => `${ids.length} ${cause}`).join('; ');
  const count =
    checks.length === 1
      ? '1 check that the baseline judged was'
      : `${checks.length} checks that the baseline judged were`;
  const text = `${causes}. Have them judged again, leave them out with --exclude, or take a new baseline.`;
  return [{ name: `${count} not judged`, text, checks }];
}

/** An inconclusive check is a doubt of its own. */
function whyLost(was: CheckResult, is: CheckResult | undefined): string | undefined {
  if (!is) return 'not run';
  if (is.verdict === 'skipped') return `skipped (${is.reason})`;
  const hasStandIn = was.subjectKind === 'real-operator' && is.subjectKind === 'reference-operator';
  return hasStandIn ? `run on a reference operator in place of ${was.subject}` : undefined;
}

function doubtOfCheck(check: CheckResult): Reason[] {
  const unjudged = check.judgements.find(({ verdict }) => verdict === 'inconclusive');
  const why = check.verdict === 'inconclusive' || !unjudged ? check.reason : `${unjudged.name}: ${unjudged.reason}`;
  const text =
    contradictionIn(check) ??
    (varies(check) ? `its verdict varied between rounds: ${check.repeats?.join(', ')}` : undefined) ??
    (everyVerdictOf(check).includes('inconclusive') ? why : undefined);
  return text === undefined ? [] : [{ name: check.id, text, checks: [check.id] }];
}

/** The checks that blocked before a run with --failed, and have passed since. */
export function passedOnRetry({ earlier, checks }: Results): string[] {
  const passed = [
    ...(earlier?.passed ?? []),
    ...checks.filter(({ verdict }) => verdict === 'pass').map(({ id }) => id),
  ];
  return earlier?.blocked.filter((id) => passed.includes(id)) ?? [];
}

/** Somebody may have mended the cluster in between, but a race looks the same, so such a pass clears no release. */
function turnedByRetry(results: Results, isGated: boolean): Reason[] {
  const skipped = results.checks.filter(
    ({ id, verdict }) => verdict === 'skipped' && results.earlier?.blocked.includes(id),
  );
  const passed = 'it blocked on this cluster, and passed when run again. If it was mended, run without --failed';
  return [
    ...skipped.map(({ id, reason }) => ({
      name: id,
      text: `it blocked on this cluster, and was skipped when run again: ${reason}`,
      checks: [id],
    })),
    ...(isGated ? passedOnRetry(results) : []).map((id) => ({ name: id, text: passed, checks: [id] })),
  ];
}

/** Whether it is a doubt of one check, not of the run. */
export function isOfCheck({ name, checks }: Reason): boolean {
  return name === checks[0];
}

function nothingJudged({ checks }: Results): Reason[] {
  if (checks.some(({ verdict }) => isJudged(verdict))) return [];
  const skipped = checks.filter(({ verdict }) => verdict === 'skipped').length;
  const text = `Of ${checks.length} with a result, ${skipped} skipped and ${checks.length - skipped} inconclusive.`;
  return [{ name: 'no check was judged', text, checks: [] }];
}

function leftovers({ leftovers: [first, ...others] }: Results): Reason[] {
  if (first === undefined) return [];
  const more = others.length > 0 ? ` (and ${others.length} more)` : '';
  const text = `Left in the cluster: ${first}${more}. "relapse clean" tries again.`;
  return [{ name: 'clean-up did not finish', text, checks: [] }];
}
