// What `run --failed` takes from the results that are in --out.
import type { CheckResult, Results } from '../results/schema.ts';
import { missingChecks, varies } from '../results/verdicts.ts';

/** Checks that did not pass in an earlier run, and that this one leaves out. */
export interface Outstanding {
  ids: string[];
  checks: CheckResult[];
}

const noteStart = 'Not run again';

export function notPassed(results: Results): string[] {
  const doubtful = results.checks.filter((check) => check.verdict !== 'pass' || varies(check));
  return [...doubtful.map(({ id }) => id), ...missingChecks(results)];
}

/** Each result gains a note of the run that it comes from, so that it is not taken for a new one. */
export function outstandingIn({ checks, runId, cluster, startedAt }: Results, ids: string[]): Outstanding {
  const note = `${noteStart}: this result is from run ${runId}, on Kubernetes ${cluster.version}${cluster.digests ? ` (${cluster.nodeImage})` : ''} at ${startedAt}.`;
  const noted = (check: CheckResult): CheckResult =>
    check.notes.some((one) => one.startsWith(noteStart)) ? check : { ...check, notes: [...check.notes, note] };
  return { ids, checks: checks.filter(({ id }) => ids.includes(id)).map(noted) };
}

export function withOutstanding(results: Results, { ids, checks }: Outstanding): Results {
  return { ...results, selected: [...results.selected, ...ids], checks: [...results.checks, ...checks] };
}
