// A state that cannot match looks just like a state that never came, so it must not be taken for one.
import { Site } from '../base/site.ts';
import { Count, describeValue, gone, isMatcher, isPlainObject, matches, Predicate } from '../observe/states.ts';
import { Collection, RecordedSubject, Subject, valuesOf } from '../observe/subject.ts';
import { Mistake } from './outcomes.ts';

type Shape = 'an object' | 'a list' | 'a single value';

/** Throws if the state, or the subject's filter, could match nothing that the subject can hold. */
export function requireFittingShape<T>(subject: Subject<T>, wanted: unknown, site: Site): void {
  const misfit =
    subject instanceof Collection
      ? (misfitOf(wanted, 'a list') ?? (subject.filter === undefined ? undefined : misfitOfMember(subject.filter)))
      : misfitOf(wanted, subject instanceof RecordedSubject ? 'an object' : undefined);
  if (misfit) throw new Mistake(site, `${subject.label} can never be in this state: ${misfit}`);
  const uncountable = wanted instanceof Count && valuesOf(subject).find((value) => Object(value).length === undefined);
  if (uncountable)
    throw new Mistake(site, `${subject.label} is ${describeValue(uncountable)}, which cannot be counted`);
}

/** A reading has no shape that is known beforehand. */
function misfitOf(wanted: unknown, shape: Shape | undefined): string | undefined {
  if (wanted === undefined) return 'the state is undefined';
  if (wanted === gone) return shape === 'a list' ? 'a collection is never gone; use empty' : undefined;
  if (wanted instanceof Count && shape === 'an object') return 'empty and atLeast are for a collection; use gone or {}';
  if (wanted instanceof Predicate) return wanted.ofMembers === undefined ? undefined : misfitOfMember(wanted.ofMembers);
  const given = shapeOf(wanted);
  const stray = strayIn(wanted, shape !== undefined);
  if (stray || !shape || !given || given === shape) return stray;
  const hint = shape === 'a list' ? '; to ask about its members, use atLeast(1, STATE)' : '';
  return `it is ${shape}, and the state is for ${given}${hint}`;
}

function misfitOfMember(wanted: unknown): string | undefined {
  return wanted === gone ? 'a member that is gone is no member; use empty' : misfitOf(wanted, 'an object');
}

function shapeOf(pattern: unknown): Shape | undefined {
  if (isMatcher(pattern))
    return pattern.sample === undefined || typeof pattern.sample === 'function' ? undefined : shapeOf(pattern.sample);
  if (Array.isArray(pattern)) return 'a list';
  return isPlainObject(pattern) ? 'an object' : 'a single value';
}

/** A part of a pattern that would be compared as it is, and that no value equals. */
function strayIn(pattern: unknown, isJson: boolean): string | undefined {
  if (Array.isArray(pattern) || isPlainObject(pattern)) {
    return Object.values(pattern)
      .map((part) => strayIn(part, isJson))
      .find(Boolean);
  }
  if (pattern === gone || pattern instanceof Predicate)
    return 'gone, empty, atLeast and state() do not work inside a pattern';
  if (typeof pattern === 'function') return 'a function is no pattern; wrap it in state(description, test)';
  if (pattern instanceof RegExp) return 'a regular expression is no pattern; wrap it in expect.stringMatching';
  if (pattern instanceof Promise) return 'it holds a promise; await that first';
  return isJson && pattern instanceof Date ? 'a cluster gives times as text, never as a Date' : undefined;
}

/**
 * For a claim that a state did not come. A list in a pattern must match whole, so `[STATE]` misses one member of two.
 * Where that alone kept a value from matching, the author may well have meant it to.
 */
export function refuseNearMiss<T>(subject: Subject<T>, wanted: unknown, values: unknown[], site: Site): void {
  const tried = values.map((value) => [value, wanted]);
  if (wanted instanceof Predicate) tried.push(...values.flat().map((member) => [member, wanted.ofMembers]));
  if (subject instanceof Collection)
    tried.push(...subject.recording.changes.map(({ object }) => [object, subject.filter]));
  const [, pattern] =
    tried.find(
      ([value, one]) =>
        one !== undefined && !(one instanceof Predicate) && resembles(value, one) && !matches(value, one),
    ) ?? [];
  if (pattern === undefined) return;
  throw new Mistake(
    site,
    `${subject.label} held what ${describeValue(pattern)} asks for, but in another shape, so it did not match. ` +
      'A list must match whole and in order; to ask about some of its items, use atLeast(1, STATE) or state()',
  );
}

/** Like `matches`, but a list may hold more and in any order, and a number or a flag may be text. */
function resembles(value: unknown, pattern: unknown): boolean {
  const wanted =
    isMatcher(pattern) && (Array.isArray(pattern.sample) || isPlainObject(pattern.sample)) ? pattern.sample : pattern;
  if (matches({ value }, { value: pattern })) return true;
  if (Array.isArray(value)) {
    const items: unknown[] = [wanted].flat();
    const isThere = (item: unknown): boolean => value.some((one) => resembles(one, item));
    const fitting = value.filter((one) => items.some((item) => resembles(one, item)));
    return items.length > 0 && fitting.length >= items.length && items.every(isThere);
  }
  if (isPlainObject(wanted))
    return isPlainObject(value) && Object.keys(wanted).every((key) => resembles(value[key], wanted[key]));
  const texts = [value, wanted].flatMap((one) =>
    typeof one === 'string' || typeof one === 'number' || typeof one === 'boolean' ? [String(one)] : [],
  );
  return texts.length === 2 && texts[0] === texts[1];
}
