import { InputError, messageOf } from '../../base/errors.ts';
import type { LoadedCheck } from '../../check/check.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { isRed } from '../../results/verdicts.ts';
import type { Candidate } from '../../runner/candidates.ts';
import { onEachRelease } from '../../runner/each-candidate.ts';
import type { RunOptions } from '../../runner/options.ts';
import { runChecks } from '../../runner/run.ts';
import { collected } from '../matrix/columns.ts';
import { findTurn, type Colour, type Turn } from './search.ts';

export interface Trial {
  colour: Colour;
  why: string;
}

/** A candidate is red if one of the checks is, and green only if all pass. */
export async function bisect(
  invocation: Invocation,
  checks: LoadedCheck[],
  candidates: Candidate[],
  options: RunOptions,
): Promise<{ turn: Turn; trials: Map<Candidate, Trial> }> {
  if (candidates.length < 2) throw new InputError('bisect needs at least two different candidates, oldest first.');
  const trials = new Map<Candidate, Trial>();
  const tryOut = async (candidate: Candidate): Promise<Trial> => {
    const [done] = await onEachRelease(invocation, [candidate], options, (onRelease) =>
      candidate.stored ? collected(invocation, candidate, candidate.stored) : runChecks(invocation, checks, onRelease),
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
  const turn = await findTurn(candidates.length, async (index) => {
    const candidate = candidates[index] as Candidate;
    const trial = await tryOut(candidate);
    trials.set(candidate, trial);
    return trial.colour;
  });
  return { turn, trials };
}
