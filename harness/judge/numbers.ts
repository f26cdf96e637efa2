import { Site } from '../base/site.ts';
import { isPlainObject } from '../observe/states.ts';
import { nextSteps } from './next-steps.ts';
import { Mistake } from './outcomes.ts';

/**
 * Any comparison with NaN is false, and Infinity is on the right side of every bound. Both come from a missing
 * timestamp or an empty list. A list or a record is searched one level down.
 */
export function requireFinite(value: unknown, what: string, site: Site): void {
  const parts = Array.isArray(value) || isPlainObject(value) ? Object.values(value) : [value];
  const numbers = parts.map((part: unknown) => (part instanceof Date ? part.getTime() : part));
  const odd = numbers.find((part) => typeof part === 'number' && !Number.isFinite(part));
  if (typeof odd !== 'number') return;
  throw new Mistake(
    site,
    `${what} came out as ${odd}, as it does from a missing timestamp or an empty list`,
    nextSteps.likelyMistake,
  );
}
