import { Site } from '../base/site.ts';
import { ApiError, ConnectionError } from '../kube/errors.ts';
import { lacksPermission } from './outcomes.ts';
import { claimRefusals } from './refusals.ts';
import { currentStep } from './step-context.ts';

export interface Attempt {
  /** `dropped`: the server closed the connection with no answer. Judge that only between two control requests. */
  outcome: 'accepted' | 'refused' | 'dropped';
  status?: number;
  message?: string;
}

/** The ways in which a server says no to the request itself, rather than to who sent it or when. */
const refusals = new Set([400, 403, 405, 409, 422]);

export interface AttemptOptions {
  /** The name of the webhook, policy or quota under judgement. A refusal by any other is inconclusive. */
  by?: string;
}

/** Makes a write whose fate is to be judged. The harness's own troubles are thrown, so they are never a refusal. */
export async function attempt(write: () => Promise<unknown>, { by }: AttemptOptions = {}): Promise<Attempt> {
  const site = new Site();
  try {
    await write();
    return { outcome: 'accepted' };
  } catch (error) {
    if (error instanceof ConnectionError && error.dropped) return { outcome: 'dropped', message: error.message };
    if (!(error instanceof ApiError) || !refusals.has(error.status) || lacksPermission(error)) throw error;
    claimRefusals(currentStep(), (refusal) => {
      if (refusal.error !== error) return false;
      refusal.site = site;
      return by !== undefined && refusal.refuser.name === by;
    });
    return { outcome: 'refused', status: error.status, message: error.serverMessage };
  }
}
