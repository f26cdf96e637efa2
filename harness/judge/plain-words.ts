// A broken judgement for someone who does not read JavaScript. The reason keeps the exact form that patterns match.
import {
  describeState,
  describeValue,
  gone,
  isMatcher,
  isPlainObject,
  isStale,
  Predicate,
  relevantPart,
  type State,
} from '../observe/states.ts';
import { Collection, Subject } from '../observe/subject.ts';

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

/** Past this many, a list's items are only counted. */
const itemsShown = 20;

/** A matcher's complaint as a sentence about the cluster. */
export function brokenMatcher(
  { what, value, negated }: { what?: string; value: unknown; negated: boolean },
  matcher: string,
  args: unknown[],
): string | undefined {
  const [wanted] = args;
  const verb = isPlainObject(wanted) && demands[matcher] === 'been' ? 'had' : demands[matcher];
  if (!verb) return undefined;
  const should = negated ? 'should not have' : 'should have';
  if (isAnswer(value) && isAnswer(wanted))
    return `The request was ${answerText(value)}, but ${should} been ${answerText(wanted)}`;
  const seen = words(matcher === 'toMatchObject' ? relevantPart(value, wanted) : value);
  const listVerb = /s\b/.test(what?.replaceAll("'s", '') ?? '') ? 'were' : 'held';
  const was = Array.isArray(value) ? listVerb : isPlainObject(value) ? 'had' : 'was';
  const found = `${what ?? 'It'} ${was} ${seen}`;
  if (verb === 'been' && !negated && Array.isArray(wanted) && wanted.length === 0)
    return `${found}, but there should have been none`;
  return `${found}, but ${should} ${[verb, ...args.slice(0, 1).map(words)].join(' ')}`;
}

/** The same for a wait, with the value that broke it or that it ended on. */
export function brokenWait<T>(
  subject: Subject<T>,
  manner: 'never' | 'still' | { within: number },
  wanted: State<T>,
  value: T | undefined,
): string {
  const label = subject instanceof Collection ? withWordsFor(subject.filter, subject.label) : subject.label;
  const demand =
    typeof manner === 'string'
      ? `should ${manner} have ${goalText(wanted)}`
      : `should have ${goalText(wanted)} within ${manner.within / 1000} s`;
  if (value === undefined) return `${label} ${demand}, but was gone`;
  const seen = relevantPart<T>(value, wanted);
  const verb =
    wanted === gone ? 'was still there, with' : isPlainObject(seen) ? 'had' : Array.isArray(seen) ? 'showed' : 'was';
  return `${label} ${demand}, but ${verb} ${words(seen)}${isStale<T>(value, wanted) ? ', for an older generation' : ''}`;
}

function goalText(wanted: unknown): string {
  if (wanted === gone) return 'been gone';
  if (wanted instanceof Predicate) return `been ${withWordsFor(wanted.ofMembers, wanted.description)}`;
  return `${isPlainObject(wanted) && Object.keys(wanted).length > 0 ? 'had' : 'been'} ${words(wanted)}`;
}

function withWordsFor(pattern: unknown, text: string): string {
  return isPlainObject(pattern) ? text.replace(describeState(pattern), () => words(pattern)) : text;
}

/** What `attempt` resolves to. */
function isAnswer(value: unknown): value is Record<string, unknown> {
  return isPlainObject(value) && ['accepted', 'refused', 'dropped'].some((outcome) => value.outcome === outcome);
}

function answerText({ outcome, ...rest }: Record<string, unknown>): string {
  return Object.keys(rest).length > 0 ? `${String(outcome)} with ${words(rest)}` : String(outcome);
}

/** Text is quoted as it is, with no escapes, so that a Secret's value in it is still recognised and masked. */
function words(value: unknown): string {
  if (value === undefined) return 'unset';
  if (typeof value === 'string') return value === '' ? 'empty' : `"${value}"`;
  if (isMatcher(value)) return matcherText(value);
  if (isPlainObject(value)) return inSeries(fieldTexts(value, '')) || 'there';
  if (!Array.isArray(value)) return describeValue(value);
  const items = value
    .slice(0, itemsShown)
    .map((item) => (isPlainObject(item) && value.length > 1 ? `(${words(item)})` : words(item)));
  return inSeries(value.length > itemsShown ? [...items, `${value.length - itemsShown} more`] : items) || 'none';
}

function fieldTexts(fields: Record<string, unknown>, parent: string): string[] {
  return Object.entries(fields).flatMap(([key, part]) => {
    if (isPlainObject(part))
      return Object.keys(part).length > 0 ? fieldTexts(part, `${parent}${key}.`) : `${parent}${key} with no fields`;
    return `${parent}${key} ${Array.isArray(part) ? `(${words(part)})` : words(part)}`;
  });
}

function matcherText(matcher: { sample?: unknown; toString(): string }): string {
  const name = matcher.toString();
  if (name.startsWith('Any')) return 'set';
  return `${name.endsWith('Matching') ? 'matching' : 'containing'} ${words(matcher.sample)}`;
}

function inSeries(parts: string[]): string {
  return parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : parts.join();
}
