import { messageOf } from '../base/errors.ts';
import { Site } from '../base/site.ts';
import { ApiError } from '../kube/errors.ts';
import { isRefusal } from './attempt.ts';
import { Inconclusive, isViolation, Unmet } from './outcomes.ts';

const podSecurityAdvice = 'If the fixture needs that, set podSecurity to "baseline" or "privileged" in the check';
const attemptAdvice = 'To judge a refusal, wrap the write in attempt()';

/** Why a check could not go on, with what its author can do about it, and where. */
export function troubleText(error: unknown, { judging = false } = {}): string {
  const message = messageOf(error);
  const isThrown =
    error instanceof Error && !(error instanceof Inconclusive || error instanceof Unmet || isViolation(error));
  const site = isThrown ? new Site(error).find() : undefined;
  const located = site ? `${message} (${site})` : message;
  if (message.includes('violates PodSecurity') && !message.includes(podSecurityAdvice))
    return `${located}. ${podSecurityAdvice}`;
  return judging && error instanceof ApiError && isRefusal(error) ? `${located}. ${attemptAdvice}` : located;
}
