import { gone, isPlainObject, Predicate } from '../observe/states.ts';
import { aside } from './step-context.ts';

/** Stands in a path for any item of a list. */
export const anyItem = '[]';

/** A field that a state asks about. */
export interface Field {
  path: string[];
  /** The text, number or flag that it is compared with, if it is. */
  value?: unknown;
  /** A predicate was seen to read it. That may have been a guard that serves several kinds. */
  traced?: boolean;
}

/** What libraries, and our own matching, look for on any object. */
const probes = /^(then|toJSON|asymmetricMatch|nodeType|observedGeneration|length|\$\$.*|@@.*)$/;

/** A pattern shows its fields. A predicate's are found by letting it read these values. */
export function fieldsOf(wanted: unknown, values: unknown[], path: string[] = []): Field[] {
  if (wanted === gone) return [];
  if (wanted instanceof Predicate) {
    if (wanted.ofMembers !== undefined) return fieldsOf(wanted.ofMembers, values.flat(), [...path, anyItem]);
    return tracedFields(wanted.test, values, path);
  }
  if (Array.isArray(wanted)) return wanted.flatMap((item) => fieldsOf(item, [], [...path, anyItem]));
  if (isPlainObject(wanted) && Object.keys(wanted).length > 0) {
    return Object.entries(wanted).flatMap(([key, part]) => fieldsOf(part, [], [...path, key]));
  }
  const sample = (wanted as { sample?: unknown } | undefined)?.sample;
  if (Array.isArray(sample) || isPlainObject(sample)) return fieldsOf(sample, [], path);
  return [{ path, value: typeof wanted === 'object' ? undefined : wanted }];
}

function tracedFields(test: (value: unknown) => boolean, values: unknown[], root: string[]): Field[] {
  const found = new Map<string, Field>();
  const tracing = (value: unknown, path: string[]): unknown => {
    if (!Array.isArray(value) && !isPlainObject(value)) return value;
    return new Proxy(value, {
      get(target, key) {
        const part: unknown = Reflect.get(target, key);
        if (typeof key === 'symbol' || typeof part === 'function' || probes.test(key)) return part;
        const further = [...path, Array.isArray(target) ? anyItem : key];
        found.set(further.join('\n'), { path: further, traced: true });
        return tracing(part, further);
      },
    });
  };
  for (const value of values) {
    try {
      aside(() => test(tracing(value, root)));
    } catch {
      // What it read until then still counts.
    }
  }
  return [...found.values()];
}

/** Every value at a path. */
export function valuesAt(roots: unknown[], path: string[]): unknown[] {
  const step = (value: unknown, key: string): unknown[] => {
    if (key === anyItem) return Array.isArray(value) ? value : [];
    return typeof value === 'object' && value !== null ? [Reflect.get(value, key)] : [];
  };
  return path
    .reduce((values, key) => values.flatMap((value) => step(value, key)), roots)
    .filter((value) => value !== undefined);
}

export function pathText(path: string[]): string {
  return path
    .join('.')
    .replaceAll(`.${anyItem}`, anyItem)
    .replace(/^\[]\./, '');
}
