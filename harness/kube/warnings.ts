import { AsyncLocalStorage } from 'node:async_hooks';

const collected = new AsyncLocalStorage<string[]>();

/** Adds to `warnings` what the server warns of in its answers to the requests that `work` makes. */
export function collectingWarnings<T>(warnings: string[], work: () => T): T {
  return collected.run(warnings, work);
}

/** Node joins an answer's Warning headers into one, in which each is `299 - "TEXT"`. */
export function noteWarnings(header: string = ''): void {
  for (const [, text = ''] of header.matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g)) {
    collected.getStore()?.push(text.replace(/\\(.)/g, '$1'));
  }
}
