import { EventEmitter } from 'node:events';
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

/** Tells of each write in the caller's own async context, so that a listener knows whose it is. */
export const writes = new EventEmitter<{ sent: [Write]; answered: [Write, error?: unknown] }>();

export async function announced<T>(write: Write, request: () => Promise<T>): Promise<T> {
  writes.emit('sent', write);
  try {
    const reply = await request();
    writes.emit('answered', write);
    return reply;
  } catch (error) {
    writes.emit('answered', write, error);
    throw error;
  }
}
