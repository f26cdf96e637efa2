import { Site } from '../base/site.ts';
import { ApiError } from '../kube/errors.ts';
import type { KubeObject } from '../kube/objects.ts';
import { nextSteps, type NextStep } from './next-steps.ts';
import { Slip } from './outcomes.ts';
import type { StepContext } from './step-context.ts';

/** A write that was stopped by something other than the API server's own rules or the check's own objects. */
export interface Refusal {
  operation: string;
  error: ApiError;
  refuser: Refuser;
  site: Site;
}

interface Refuser {
  /** Completes "refused by …". */
  title: string;
  name?: string;
  nextStep: NextStep;
}

/** How each kind of refuser signs its message, and the kind of object that sets one up. */
const signatures: [title: string, pattern: RegExp, kind?: RegExp][] = [
  ['the webhook', /(?:admission|failed calling) webhook "([^"]+)"/, /WebhookConfiguration$/],
  ['the policy', /[Pp]olicy '([^']+)'(?: with binding '[^']+')? denied request/, /AdmissionPolicy$/],
  [
    'the quota',
    /(?:(?:exceeded|failed|status unknown for) quota: |fulfilled on resourcequotas ")([^,:"\s]+)/,
    /^ResourceQuota$/,
  ],
  ['a LimitRange', /(?:minimum|maximum) \S+ usage per \w+ is/, /^LimitRange$/],
  ['Pod Security', /violates PodSecurity/],
  ['a security context constraint', /security context constraint/],
  ['an image policy', /image policy webhook backend denied/],
  ["the namespace's deletion", /namespace \S+ because it is being terminated/],
];

/** Who refused, by the server's message, unless that is the server itself or one of the check's own objects. */
export function outsiderIn(message: string, own: KubeObject[]): Refuser | undefined {
  for (const [title, pattern, kind] of signatures) {
    const match = pattern.exec(message);
    if (!match) continue;
    const name = match[1];
    const isOwn = own.some((object) => kind?.test(object.kind) && (!name || namesOf(object).includes(name)));
    return isOwn
      ? undefined
      : { title: name ? `${title} "${name}"` : title, name, nextStep: nextStepAfter(message, title, name) };
  }
  return undefined;
}

function nextStepAfter(message: string, title: string, name: string = ''): NextStep {
  if (message.includes('failed calling webhook')) return nextSteps.webhookDown;
  if (title === 'the quota') return nextSteps.quota;
  if (title === 'Pod Security') return nextSteps.podSecurity;
  // What another check has set up goes when that check ends.
  return title === "the namespace's deletion" || name.includes('relapse') ? nextSteps.unknown : nextSteps.admission;
}

function namesOf({ metadata, webhooks = [] }: KubeObject & { webhooks?: { name: string }[] }): unknown[] {
  return [metadata.name, ...webhooks.map(({ name }) => name)];
}

export function outsidersRefusal(operation: string, error: unknown, own: KubeObject[]): Refusal | undefined {
  if (!(error instanceof ApiError)) return undefined;
  const refuser = outsiderIn(error.serverMessage, own);
  return refuser && { operation, error, refuser, site: new Site() };
}

/** Strikes out the refusals that the check has shown itself to be about. */
export function claimRefusals(step: StepContext, isClaimed: (refusal: Refusal) => boolean): void {
  for (const refusal of step.trail?.refusals ?? []) if (isClaimed(refusal)) step.trail?.refusals.delete(refusal);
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

export function refuseOutsidersRefusals({ trail, polledRefusal }: StepContext): void {
  const [refusal = polledRefusal] = trail?.refusals ?? [];
  if (!refusal) return;
  const { operation, refuser, error, site } = refusal;
  throw new Slip(
    site,
    `${refuser.title}, which the check does not judge, refused to ${operation}: "${error.serverMessage}"`,
    { ...refuser.nextStep, advice: `${refuser.nextStep.advice} ${ifJudged}` },
  );
}
