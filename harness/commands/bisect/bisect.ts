import { InputError, messageOf } from '../../base/errors.ts';
import type { CheckSummary } from '../../catalogue/summaries.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { isRed } from '../../results/verdicts.ts';
import type { Candidate } from '../../runner/candidates.ts';
import { collected, onEachCandidate } from '../../runner/each-candidate.ts';
import type { RunOptions } from '../../runner/options.ts';
import { runChecks } from '../../runner/run.ts';
import { findBoundary, type Colour, type Boundary } from './search.ts';

export interface Trial {
  colour: Colour;
  why: string;
}

/** A candidate is red if one of the checks is, and green only if all pass. */
export async function bisect(
  invocation: Invocation,
  checks: CheckSummary[],
  candidates: Candidate[],
  options: RunOptions,
): Promise<{ boundary: Boundary; trials: Map<Candidate, Trial> }> {
  if (candidates.length < 2) throw new InputError('bisect needs at least two different candidates, oldest first.');
  const trials = new Map<Candidate, Trial>();
  const tryOut = async (candidate: Candidate): Promise<Trial> => {
    const [done] = await onEachCandidate(invocation, [candidate], options, (its) =>
      candidate.stored ? collected(invocation, candidate, candidate.stored) : runChecks(invocation, its, { checks }),
    );
    invocation.signal.throwIfAborted();
    if (!done || 'error' in done) return { colour: 'unknown', why: messageOf(done?.error) };
    const results = done.outcome.checks.filter(({ id }) => checks.some((check) => check.id === id));
    const telling = results.find(({ verdict }) => isRed(verdict)) ?? results.find(({ verdict }) => verdict !== 'pass');
    if (telling)
      return {
        colour: isRed(telling.verdict) ? 'red' : 'unknown',
        why: `${telling.verdict} ${telling.id}: ${telling.reason}`,
      };
    return results.length === checks.length
      ? { colour: 'green', why: '' }
      : { colour: 'unknown', why: 'a check has no result' };
  };
  const boundary = await findBoundary(candidates.length, async (index) => {
    const candidate = candidates[index] as Candidate;
    const trial = await tryOut(candidate);
    trials.set(candidate, trial);
    return trial.colour;
  });
  return { boundary, trials };
}
