import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';

/** Further off than this share of its length, a key is a different word and not a misspelling. */
const MAX_MISSPELT_SHARE = 0.5;
/** Enough to recognise a value by. */
const MAX_QUOTED_VALUE = 60;

/** A screenful. */
const MAX_PROBLEMS = 20;

interface Problem {
  path: PropertyKey[];
  message: string;
}

/** The parts of a JSON Schema that say which keys belong where. */
interface Shape {
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  items?: Shape;
  anyOf?: Shape[];
  oneOf?: Shape[];
  allOf?: Shape[];
}

/** Puts zod's issues in a user's words. Unknown keys come first, as a misspelt key also causes a missing one. */
export function problemsOf(
  issues: readonly z.core.$ZodIssue[],
  value: unknown,
  schema: z.ZodType,
): { problems: Problem[]; more: number } {
  const shape = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) as Shape;
  const unknown = issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys' ? issue.keys.map((key) => ({ key, parent: issue.path })) : [],
  );
  const others = issues.filter(({ code }) => code !== 'unrecognized_keys');
  const problems = [
    ...unknown.slice(0, MAX_PROBLEMS).map(({ key, parent }) => unknownKey(parent, key, keysAt(shape, parent))),
    ...others.slice(0, MAX_PROBLEMS).map((issue) => wrongValue(issue, value)),
  ].slice(0, MAX_PROBLEMS);
  return { problems, more: unknown.length + others.length - problems.length };
}

function unknownKey(parent: PropertyKey[], key: string, valid: string[]): Problem {
  const where = parent.length > 0 ? ` in ${z.core.toDotPath(parent)}` : '';
  return { path: [...parent, key], message: `unknown key "${key}"${where}.${hint(key, valid)}` };
}

function hint(key: string, valid: string[]): string {
  if (valid.length === 0) return '';
  const nearest = closest(key, valid);
  const isNear = distance(key, nearest) <= Math.max(key.length, nearest.length) * MAX_MISSPELT_SHARE;
  return isNear ? ` Did you mean "${nearest}"?` : ` Valid keys: ${valid.join(', ')}.`;
}

function wrongValue({ path, message, code }: z.core.$ZodIssue, root: unknown): Problem {
  const subject = z.core.toDotPath(path) || 'the document';
  const value = path.reduce((parent, key) => (parent as Record<PropertyKey, unknown> | undefined)?.[key], root);
  if (value === undefined && code !== 'custom') return { path, message: `${subject} is missing.` };
  const isScalar = ['string', 'number', 'boolean'].includes(typeof value);
  const quoted = isScalar ? ` is ${JSON.stringify(value).slice(0, MAX_QUOTED_VALUE)}` : '';
  return { path, message: `${subject}${quoted}: ${message}` };
}

function keysAt(shape: Shape | boolean | undefined, path: PropertyKey[]): string[] {
  if (typeof shape !== 'object') return [];
  const alternatives = [shape.anyOf, shape.oneOf, shape.allOf].flatMap((shapes) => shapes ?? []);
  const [step, ...rest] = path;
  const own = step === undefined ? Object.keys(shape.properties ?? {}) : keysAt(childOf(shape, step), rest);
  return [...new Set([...own, ...alternatives.flatMap((alternative) => keysAt(alternative, path))])];
}

function childOf(shape: Shape, step: PropertyKey): Shape | boolean | undefined {
  return typeof step === 'number' ? shape.items : (shape.properties?.[String(step)] ?? shape.additionalProperties);
}
