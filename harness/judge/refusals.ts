import { Inconclusive } from './outcomes.ts';
import type { Refusal } from './refusers.ts';
import type { StepContext } from './step-context.ts';

/** Strikes out the refusals that the check has shown itself to be about. */
export function claimRefusals(step: StepContext, isClaimed: (refusal: Refusal) => boolean): void {
  for (const refusal of step.activity?.refusals ?? []) if (isClaimed(refusal)) step.activity?.refusals.delete(refusal);
  if (step.polledRefusal && isClaimed(step.polledRefusal)) step.polledRefusal = undefined;
}

/** A matcher or a wait has held. If it spelt out a refusal's words, the check knows who refused and why. */
export function claimRefusalsQuotedIn(step: StepContext, value: unknown, expected: unknown[]): void {
  const isText = typeof value === 'string' || value instanceof Promise;
  const quotes = expected.map((one) => (isText ? one : (one as { message?: unknown } | undefined)?.message));
  claimRefusals(step, ({ error }) => quotes.some((quote) => isQuoteOf(quote, error.serverMessage)));
}

function isQuoteOf(quote: unknown, message: string): boolean {
  if (quote instanceof RegExp) return message.search(quote) >= 0;
  // The name of an outcome says nothing of a reason.
  if (typeof quote === 'string') return !['', 'refused', 'accepted'].includes(quote) && message.includes(quote);
  return typeof quote === 'object' && quote !== null && 'sample' in quote && isQuoteOf(quote.sample, message);
}

const ifJudged = 'If the check is about that refusal, assert on the message, or name the refuser in attempt\'s "by".';

export function refuseOutsidersRefusals({ activity, polledRefusal }: StepContext): void {
  const [refusal = polledRefusal] = activity?.refusals ?? [];
  if (!refusal) return;
  const { operation, refuser, error, site } = refusal;
  const refused = `${refuser.title}, which the check does not judge, refused to ${operation}`;
  const nextStep = { ...refuser.nextStep, remedy: `${refuser.nextStep.remedy} ${ifJudged}` };
  throw new Inconclusive(`${refused}: "${error.serverMessage}" (${site.toString()})`, nextStep);
}
