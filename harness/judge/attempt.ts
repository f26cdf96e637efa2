import { Site } from '../base/site.ts';
import { ApiError, ConnectionError, type Cause } from '../kube/errors.ts';
import { scrutinising } from '../kube/scrutiny.ts';
import { requireReadable } from './options.ts';
import { lacksPermission } from './outcomes.ts';
import { claimRefusals } from './refusals.ts';
import { currentStep } from './step-context.ts';

export interface Attempt {
  /** `dropped`: the server closed the connection with no answer. Judge that only between two control requests. */
  outcome: 'accepted' | 'refused' | 'dropped';
  status?: number;
  message?: string;
}

/** The rest of the answer. `toEqual` passes over these, so that it can compare the outcome alone. */
export interface Particulars<Reply> {
  /** What an accepted write resolved to. */
  reply?: Reply;
  causes: Cause[];
  warnings: string[];
}

/** The ways in which a server says no to the request itself, rather than to who sent it or when. */
const refusals = [400, 403, 405, 409, 422];

export function isRefusal(error: ApiError, furtherStatuses: number[] = []): boolean {
  return [...refusals, ...furtherStatuses].includes(error.status) && !lacksPermission(error);
}

export interface AttemptOptions {
  /** The name of the webhook, policy or quota under judgement. A refusal by any other is inconclusive. */
  by?: string;
  /** Further status codes that count as a refusal, such as 429 for an eviction. */
  statuses?: number[];
}

/** Makes a write whose fate is to be judged. The harness's own troubles are thrown, so they are never a refusal. */
export async function attempt<Reply>(
  write: () => Promise<Reply>,
  options: AttemptOptions = {},
): Promise<Attempt & Particulars<Reply>> {
  const site = new Site();
  requireReadable('attempt', options, site);
  const { by, statuses = [] } = options;
  const warnings: string[] = [];
  const answer = (
    outcome: Attempt,
    { reply, causes = [] }: Partial<Particulars<Reply>> = {},
  ): Attempt & Particulars<Reply> =>
    Object.defineProperties(outcome, {
      reply: { value: reply },
      causes: { value: causes },
      warnings: { value: warnings },
    }) as Attempt & Particulars<Reply>;
  try {
    return answer({ outcome: 'accepted' }, { reply: await scrutinising(warnings, write) });
  } catch (error) {
    if (error instanceof ConnectionError && error.dropped)
      return answer({ outcome: 'dropped', message: error.message });
    if (!(error instanceof ApiError) || !isRefusal(error, statuses)) throw error;
    claimRefusals(currentStep(), (refusal) => {
      if (refusal.error !== error) return false;
      refusal.site = site;
      return by !== undefined && refusal.refuser.name === by;
    });
    return answer({ outcome: 'refused', status: error.status, message: error.serverMessage }, { causes: error.causes });
  }
}
