import { AsyncLocalStorage } from 'node:async_hooks';
import type { KubeObject, Scope } from './objects.ts';

/** A request that changes a cluster, or asks whether it could. */
export interface Write {
  /** As in an error: `create Pod "a/b"`. */
  operation: string;
  /** What it creates or applies. */
  manifest?: KubeObject;
  /** What it deletes or evicts. */
  removes?: Scope & { force: boolean };
}

/** Checks share one client, so it is the async context that says whose write this is. It is told of the answer too. */
export const writeListener = new AsyncLocalStorage<(write: Write) => ((error?: unknown) => void) | undefined>();

export async function announced<T>(write: Write, request: () => Promise<T>): Promise<T> {
  const answered = writeListener.getStore()?.(write);
  try {
    const reply = await request();
    answered?.();
    return reply;
  } catch (error) {
    answered?.(error);
    throw error;
  }
}
