import { inspect } from 'node:util';
import { expect } from 'vitest';
import { Site } from '../base/site.ts';

/**
 * The part of a value that matters. `undefined` asks for a field to be absent. List items that have a `type` or a
 * `name` (conditions, containers) are matched by that key wherever they stand; any other list must match whole.
 */
export type Pattern<T> = T extends readonly (infer Item)[]
  ? Pattern<Item>[]
  : T extends object
    ? { [Key in keyof T]?: Pattern<T[Key]> }
    : T;

export class Predicate<T> {
  constructor(
    readonly description: string,
    readonly test: (value: T) => boolean,
    readonly show?: (value: T) => unknown,
    /** Where it counts the members of a collection: the state that they are to be in. */
    readonly ofMembers?: unknown,
  ) {}
}

/** A state that only a list can be in. */
export class Count<T> extends Predicate<T[]> {}

/** An object that was there and has been deleted. */
export const gone: unique symbol = Symbol('gone');

export type State<T> = Pattern<T> | Predicate<T> | typeof gone;

/** A state that a pattern cannot express. `show` picks what a failure prints as last seen. */
export function state<T>(description: string, test: (value: T) => boolean, show?: (value: T) => unknown): Predicate<T> {
  return new Predicate(description, test, show);
}

export function condition(
  type: string,
  status: string = 'True',
  details: { reason?: string; message?: string } = {},
): { status: { conditions: { type: string; status: string }[] } } {
  return { status: { conditions: [{ type, status, ...details }] } };
}

export function phase(name: string): { status: { phase: string } } {
  return { status: { phase: name } };
}

/** For a collection: it holds no object. */
export const empty: Predicate<unknown[]> = new Count('none', (items) => items.length === 0);

/** For a collection: it holds at least this many objects, or this many that are in a state. */
export function atLeast<T>(count: number, wanted?: NoInfer<State<T>>): Predicate<T[]> {
  if (!Number.isFinite(count))
    throw new RangeError(`atLeast was given ${count} for its count (${new Site().toString()})`);
  if (wanted === undefined) return new Count(`at least ${count}`, (items) => items.length >= count);
  return new Count(
    `at least ${count} with ${describeState<T>(wanted)}`,
    (items) => items.filter((item) => matches<T>(item, wanted) && !isStale<T>(item, wanted)).length >= count,
    (items) => items.map((item) => relevantPart<T>(item, wanted)),
    wanted,
  );
}

export function matches<T>(value: T | undefined, wanted: NoInfer<State<T>>): boolean {
  if (wanted === gone || value === undefined) return wanted === gone && value === undefined;
  if (wanted instanceof Predicate) {
    const answer: unknown = wanted.test(value);
    if (answer instanceof Promise)
      throw new TypeError(`the test of the state "${wanted.description}" is async, so it would always hold`);
    return Boolean(answer);
  }
  // vitest's own equality, so that its asymmetric matchers work inside a pattern.
  const matcher = expect.objectContaining<object>({ value: wanted }) as { asymmetricMatch(other: unknown): boolean };
  return matcher.asymmetricMatch({ value: project(value, wanted) });
}

interface Generations {
  metadata?: { generation?: number };
  status?: { observedGeneration?: number; conditions?: { type: string; observedGeneration?: number }[] };
}

/** Whether the status that a pattern asks about was written for an earlier spec. */
export function isStale<T>(value: T | undefined, wanted: NoInfer<State<T>>): boolean {
  const asked = isPlainObject(wanted) ? (wanted as Generations).status : undefined;
  if (!asked || !isPlainObject(value)) return false;
  const { metadata, status } = value as Generations;
  const types = Array.isArray(asked.conditions) ? asked.conditions.map(({ type }) => type) : [];
  const reports = [status, ...(status?.conditions ?? []).filter(({ type }) => types.includes(type))];
  return reports.some((report) => (report?.observedGeneration ?? Infinity) < (metadata?.generation ?? 0));
}

export function describeState<T>(wanted: State<T>): string {
  if (wanted === gone) return 'gone';
  return wanted instanceof Predicate ? wanted.description : describeValue(wanted);
}

export function describeValue(value: unknown): string {
  return inspect(withMatchersNamed(value), { depth: 8, breakLength: Infinity, compact: true, maxArrayLength: 20 });
}

function withMatchersNamed(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withMatchersNamed);
  if (isPlainObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withMatchersNamed(item)]));
  if (!isMatcher(value)) return value;
  const sample = typeof value.sample === 'function' ? value.sample.name : describeValue(value.sample);
  return { [inspect.custom]: () => `${value.toString()}(${sample})` };
}

/** As much of a value as the state is about. */
export function relevantPart<T>(value: T, wanted: NoInfer<State<T>>): unknown {
  if (wanted instanceof Predicate && wanted.show) return wanted.show(value);
  return wanted === gone || wanted instanceof Predicate ? outline(value) : project(value, wanted);
}

function outline(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(outline);
  if (!isPlainObject(value) || !isPlainObject(value.metadata)) return value;
  const { name, deletionTimestamp, finalizers } = value.metadata;
  const { reason, message } = value;
  const fields = { name, phase: isPlainObject(value.status) && value.status.phase, deletionTimestamp, finalizers };
  return Object.fromEntries(Object.entries({ ...fields, reason, message }).filter(([, field]) => field));
}

function project(value: unknown, pattern: unknown): unknown {
  if (Array.isArray(pattern) && Array.isArray(value)) {
    const key = ['type', 'name'].find(
      (name) => pattern.length > 0 && pattern.every((item) => isPlainObject(item) && typeof item[name] === 'string'),
    );
    if (!key) return value.map((item, index) => project(item, pattern[index]));
    return pattern.map((wanted: Record<string, unknown>) =>
      project(
        value.find((item) => isPlainObject(item) && item[key] === wanted[key]),
        wanted,
      ),
    );
  }
  if (value === undefined && asksOnlyForAbsence(pattern)) return pattern;
  if (!isPlainObject(pattern) || !isPlainObject(value)) return value;
  return Object.fromEntries(Object.keys(pattern).map((key) => [key, project(value[key], pattern[key])]));
}

/** `{}` is not such a pattern: it asks for the field to be there. */
function asksOnlyForAbsence(pattern: unknown): boolean {
  if (!isPlainObject(pattern)) return pattern === undefined;
  return Object.keys(pattern).length > 0 && Object.values(pattern).every(asksOnlyForAbsence);
}

/** Plain data, as against a list or a matcher. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** One of `expect`'s asymmetric matchers. */
export function isMatcher(pattern: unknown): pattern is { sample?: unknown; toString(): string } {
  return typeof pattern === 'object' && pattern !== null && 'asymmetricMatch' in pattern;
}
