import { InputError, messageOf } from '../base/errors.ts';
import { Site } from '../base/site.ts';
import { ApiError, ConnectionError } from '../kube/errors.ts';
import type { KubeObject } from '../kube/objects.ts';
import { isRefusal } from './attempt.ts';
import { nextSteps, type NextStep } from './next-steps.ts';
import { Inconclusive, isViolation, lacksPermission, Unmet } from './outcomes.ts';
import { outsiderIn } from './refusers.ts';
import { remedyForDenial } from './roles.ts';

/** Why a check could not go on, and where. */
export function troubleText(error: unknown): string {
  const isThrown =
    error instanceof Error && !(error instanceof Inconclusive || error instanceof Unmet || isViolation(error));
  const site = isThrown ? new Site(error).find() : undefined;
  return site ? `${messageOf(error)} (${site})` : messageOf(error);
}

/** A role that a check has just bound to one of these may not be in force yet. */
const playedUsers = /User "system:(node:|serviceaccount:relapse-)/;

/** What to do about an error that ended a step. `own` is what the check has created. */
export async function nextStepFor(error: unknown, own: KubeObject[], { judging = false } = {}): Promise<NextStep> {
  const message = messageOf(error);
  if (error instanceof Inconclusive && error.nextStep) return error.nextStep;
  if (error instanceof Unmet) return { remedy: error.remedy, lasting: true };
  if (error instanceof InputError) return nextSteps.mistake;
  if (isViolation(error)) return nextSteps.unexpectedScene;
  if (lacksPermission(error) && !playedUsers.test(message))
    return { remedy: await remedyForDenial(message), lasting: true };
  const outsider = outsiderIn(message, own);
  if (outsider) return outsider.nextStep;
  if (error instanceof ConnectionError) return nextSteps.apiServerDown;
  if (error instanceof ApiError) {
    if (error.status >= 500 || error.status === 429) return nextSteps.apiServerDown;
    if (error.status === 401) return nextSteps.credentials;
    return judging && isRefusal(error) ? nextSteps.refusalInJudgement : nextSteps.refusal;
  }
  if (error instanceof Error && error.cause) return nextStepFor(error.cause, own);
  const isCrash = [TypeError, ReferenceError, RangeError, SyntaxError].some((type) => error instanceof type);
  return isCrash ? nextSteps.likelyMistake : nextSteps.unknown;
}
