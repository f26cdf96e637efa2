import { isDeepStrictEqual } from 'node:util';

/** One field set to a value, or with none, removed. */
export interface Edit {
  path: string[];
  value?: unknown;
}

/** Edits that are made in one write. */
export type Change = Edit[];

export interface Schema {
  type?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
}

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A listed change, which is a merge patch. */
export function editsIn(patch: unknown, path: string[] = []): Change {
  if (!isFields(patch) || Object.keys(patch).length === 0) return [{ path, value: patch ?? undefined }];
  return Object.entries(patch).flatMap(([key, value]) => editsIn(value, [...path, key]));
}

export function edited<T extends object>(object: T, change: Change): T {
  const copy = structuredClone(object);
  for (const { path, value } of change) {
    const parent = path.slice(0, -1).reduce((at, key) => (at[key] ??= {}) as Fields, copy as Fields);
    if (value === undefined) delete parent[path.at(-1) ?? ''];
    else parent[path.at(-1) ?? ''] = value;
  }
  return copy;
}

export function describeChange(change: Change): string {
  return change
    .map(({ path, value }) => `${path.join('.')} ${value === undefined ? 'removed' : `= ${JSON.stringify(value)}`}`)
    .join(', ');
}

/** The greatest count that is asked for. A schema may allow a thousand replicas, and no test cluster does. */
const mostCopies = 5;
const countsCopies = /replica|size|count|instances|nodes|workers|members|shards/i;

/** One field at a time: first choices that the sample has made, then its other fields, then those it lacks, outermost first. */
export function changesFrom(schema: Schema, spec: unknown): Change[] {
  const found: (Edit & { rank: number })[] = [];
  const walk = (field: Schema, now: unknown, path: string[]): void => {
    const isChoice = field.enum !== undefined || field.type === 'boolean';
    const rank = now === undefined ? 2 * path.length - Number(isChoice) : Number(!isChoice);
    const values = [...valuesFor(field, now, path.at(-1) ?? ''), ...(path.length > 1 ? [undefined] : [])];
    for (const value of values.filter(
      (one, index) => values.findIndex((other) => isDeepStrictEqual(one, other)) === index,
    )) {
      if (!isDeepStrictEqual(value, now)) found.push({ path, value, rank: value === undefined ? 1 : rank });
    }
    for (const [key, inner] of Object.entries(field.properties ?? {}))
      walk(inner, isFields(now) ? now[key] : undefined, [...path, key]);
  };
  walk(schema, spec, ['spec']);
  return found.toSorted((one, other) => one.rank - other.rank).map(({ path, value }) => [{ path, value }]);
}

function valuesFor(
  { type, enum: choices, items, minimum = 0, maximum }: Schema,
  now: unknown,
  name: string,
): unknown[] {
  if (choices) return choices;
  if (type === 'boolean') return [true, false];
  if (type === 'string') return now === undefined ? [] : [''];
  if (type === 'object') return [{}];
  if (type === 'array') return [...(now === undefined ? [] : [[]]), ...(items?.enum ?? []).map((one) => [one])];
  if (type !== 'integer' && type !== 'number') return [];
  const next = Math.min((typeof now === 'number' ? now : minimum) + 1, maximum ?? Infinity);
  return [
    minimum,
    next,
    ...(maximum === undefined || (maximum > mostCopies && countsCopies.test(name)) ? [] : [maximum]),
  ];
}
