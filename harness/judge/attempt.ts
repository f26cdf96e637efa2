import { ApiError, ConnectionError } from '../kube/errors.ts';
import { lacksPermission } from './outcomes.ts';

export interface Attempt {
  /** `dropped`: the server closed the connection with no answer. Judge that only between two control requests. */
  outcome: 'accepted' | 'refused' | 'dropped';
  status?: number;
  message?: string;
}

/** The ways in which a server says no to the request itself, rather than to who sent it or when. */
const refusals = new Set([400, 403, 405, 409, 422]);

/** Makes a write whose fate is to be judged. The harness's own troubles are thrown, so they are never a refusal. */
export async function attempt(write: () => Promise<unknown>): Promise<Attempt> {
  try {
    await write();
    return { outcome: 'accepted' };
  } catch (error) {
    if (error instanceof ConnectionError && error.dropped) return { outcome: 'dropped', message: error.message };
    if (!(error instanceof ApiError) || !refusals.has(error.status) || lacksPermission(error)) throw error;
    return { outcome: 'refused', status: error.status, message: error.serverMessage };
  }
}
