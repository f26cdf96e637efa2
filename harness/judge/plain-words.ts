import { describeValue } from '../observe/states.ts';

/** What completes "should have …", by matcher. */
const demands: Record<string, string> = {
  toBe: 'been',
  toEqual: 'been',
  toStrictEqual: 'been',
  toMatchObject: 'had',
  toMatch: 'matched',
  toContain: 'contained',
  toContainEqual: 'contained',
  toHaveLength: 'had a length of',
  toHaveProperty: 'had the field',
  toBeCloseTo: 'been about',
  toBeGreaterThan: 'been above',
  toBeGreaterThanOrEqual: 'been at least',
  toBeLessThan: 'been below',
  toBeLessThanOrEqual: 'been at most',
  toBeDefined: 'been set',
  toBeUndefined: 'been unset',
  toBeTruthy: 'been set or true',
  toBeFalsy: 'been unset or false',
};

/** A matcher's complaint as a sentence about the cluster. */
export function inPlainWords(
  { what = 'It', value, negated }: { what?: string; value: unknown; negated: boolean },
  matcher: string,
  args: unknown[],
): string | undefined {
  const demand = demands[matcher];
  if (!demand) return undefined;
  const wanted = [demand, ...args.slice(0, 1).map(describeValue)].join(' ');
  return `${what} was ${value === undefined ? 'unset' : describeValue(value)}, and should ${negated ? 'not ' : ''}have ${wanted}`;
}
