import { Site } from '../base/site.ts';
import { ApiError } from '../kube/errors.ts';
import type { KubeObject } from '../kube/objects.ts';
import { nextSteps, type NextStep } from './next-steps.ts';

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
