import { AsyncLocalStorage } from 'node:async_hooks';

const collected = new AsyncLocalStorage<string[]>();

/** Each write that `work` makes gets a connection of its own, and what the server warns of is added to `warnings`. */
export function scrutinising<T>(warnings: string[], work: () => T): T {
  return collected.run(warnings, work);
}

export function isScrutinised(): boolean {
  return collected.getStore() !== undefined;
}

/** Node joins an answer's Warning headers into one, in which each is `299 - "TEXT"`. */
export function noteWarnings(header: string = ''): void {
  for (const [, text = ''] of header.matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g)) {
    collected.getStore()?.push(text.replace(/\\(.)/g, '$1'));
  }
}
