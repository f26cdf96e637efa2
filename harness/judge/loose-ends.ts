// What a step began or was told, and then did not act on.
import { Site } from '../base/site.ts';
import { Mistake } from './outcomes.ts';
import type { StepContext } from './step-context.ts';

/** For any step that has ended well. */
export function refuseLooseEnds({
  openWaits: [wait],
  openExpects: [open],
  failedMatchers: [failed],
}: StepContext): void {
  if (wait) throw new Mistake(wait, 'a wait was not awaited');
  if (failed) throw new Mistake(failed, 'an expect failed, and the failure was caught');
  if (open) throw new Mistake(open, 'an expect has no matcher that is called, so it asserted nothing');
}

/** For a judgement that has ended well, with what it returned. */
export function requireHeeded(step: StepContext, returned: unknown, site: Site): void {
  refuseLooseEnds(step);
  if (step.failedWaits[0]) throw new Mistake(step.failedWaits[0], 'a wait failed, and was not heeded');
  if (step.assertions === 0) throw new Mistake(site, 'the judgement asserted nothing');
  // A wait resolves to what it waited for, which may be false.
  const isOwn = (value: unknown): boolean => !step.arrivals.some((arrival) => arrival.value === value);
  if (isOwn(returned) && [returned].flat().some((value) => value === false && isOwn(value)))
    throw new Mistake(site, 'the judgement returned false, which is not read; assert it with expect');
  if (typeof returned === 'function') throw new Mistake(site, 'the judgement returned a function that it never called');
}
