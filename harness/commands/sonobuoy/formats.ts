// What Sonobuoy is told of a run. Its junit format would count an inconclusive check as failed, and drop why one is skipped.
import type { CheckResult, Results } from '../../results/schema.ts';
import { missingChecks } from '../../results/verdicts.ts';
import { clusterDescription } from '../../report/wording.ts';

/** Any other word would turn the plugin's own status into counts, which no script that waits for "passed" expects. */
type Status = 'passed' | 'failed' | 'skipped' | 'unknown';

/** Sonobuoy's "manual" format. */
interface Item {
  name: string;
  status: Status;
  meta?: Record<string, string>;
  details?: Record<string, string | undefined>;
  items?: Item[];
}

export interface EndedRun {
  results?: Results;
  /** None if a signal killed it. */
  exitCode?: number;
  /** What it wrote to standard error. */
  complaint: string;
}

/** The exit code has the policy and the baseline in it, so it decides. Sonobuoy works the top status out from the items. */
export function sonobuoyResults({ results, exitCode, complaint }: EndedRun): Item {
  const isInDoubt = exitCode === 3 && results?.ended === 'finished';
  const status = isInDoubt ? 'unknown' : exitCode === 0 && results ? 'passed' : 'failed';
  const whole: Item = {
    name: 'the run finishes, and nothing blocks',
    status,
    details: {
      cluster: results && clusterDescription(results.cluster),
      'exit-code': String(exitCode ?? 'none'),
      error: complaint || undefined,
    },
  };
  const checks = (results?.checks ?? []).map((check) => itemOf(check, status));
  const unfinished = (results ? missingChecks(results) : []).map((name): Item => ({ name, status: 'unknown' }));
  return { name: 'kube-relapse', status, items: [whole, ...checks, ...unfinished] };
}

function itemOf({ id, verdict, rule, reason, remedy, subject }: CheckResult, ofRun: Status): Item {
  const statuses = {
    pass: 'passed',
    skipped: 'skipped',
    inconclusive: 'unknown',
    'known-bug': 'skipped',
    // A failure that is waived, or in the baseline, does not fail the run.
    fail: ofRun === 'failed' ? 'failed' : 'skipped',
  } as const;
  const status = statuses[verdict];
  const name = status === 'skipped' && verdict !== 'skipped' ? `${id} (${verdict})` : id;
  return { name, status, meta: { verdict, subject }, details: { rule, reason: reason || undefined, remedy } };
}

/** Sonobuoy takes `completed` and `failures` from `total` to show what remains, so no check may be in both. */
export function sonobuoyProgress({ selected, checks }: Results): object {
  const idsOf = (wanted: string): string[] => checks.filter(({ verdict }) => verdict === wanted).map(({ id }) => id);
  const failures = idsOf('fail');
  return {
    msg: `${checks.length} of ${selected.length} checks done`,
    total: selected.length,
    completed: checks.length - failures.length,
    failures,
    errors: idsOf('inconclusive'),
  };
}
