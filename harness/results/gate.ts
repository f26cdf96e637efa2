import { compare } from './comparison.ts';
import type { Results } from './schema.ts';
import { exitCodeOf, isInDoubt } from './verdicts.ts';

/** What decides whether a run blocks a release. */
export interface Gate {
  /** A known bug blocks too. */
  strict?: boolean;
  /** What was already broken in these results does not block. */
  baseline?: Results;
}

/** The ids of the checks that are broken, and that the baseline does not show broken in the same way. */
export function newlyBroken(results: Results, baseline: Results, strict = false): string[] {
  const { newBugs, notComparable } = compare(baseline, results);
  return [
    ...newBugs,
    ...notComparable.filter(({ redAfter, before }) => strict && redAfter && before !== 'known-bug'),
  ].map(({ id }) => id);
}

/** The one rule of `run`, `merge` and `compare`. */
export function gateCode(results: Results, { strict = false, baseline }: Gate): number {
  if (!baseline) return exitCodeOf(results, { strict });
  if (newlyBroken(results, baseline, strict).length > 0) return 1;
  return isInDoubt(results) ? 3 : 0;
}
