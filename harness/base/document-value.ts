import { isDeepStrictEqual } from 'node:util';
import { isAlias, isNode, isPair, isScalar, visit, type Document, type Node, type Scalar, type YAMLMap } from 'yaml';
import { InputError, messageOf } from './errors.ts';

/** The API server's own limit on a request, and more than the largest CRDs need. */
const MAX_GROWTH_BYTES = 3 * 2 ** 20;
/** The library multiplies the uses of an anchor by those of the anchors inside it, so ordinary files count high. */
const MAX_ALIAS_COUNT = 100_000;

export type Refuse = (offset: number | undefined, cause: string) => never;

/** A document as JSON. What JSON would not hold as it was written is refused. */
export function valueOf(document: Document.Parsed, refuse: Refuse): unknown {
  const copy = (node: unknown): unknown =>
    copyOf(
      isNode(node) ? node.toJS(document, { maxAliasCount: MAX_ALIAS_COUNT }) : null,
      document.range[2] - document.range[0],
    );
  try {
    checkAliases(document, refuse);
    visit(document, {
      Scalar: (role, scalar, ancestors) => settleLargeInteger(scalar, role === 'key', ancestors, refuse),
      Pair: (_role, { key }) => letMergeOverride(key),
    });
    visit(document, { Map: (_role, map) => checkKeys(map, document, copy, refuse) });
    return copy(document.contents);
  } catch (error) {
    if (error instanceof InputError) throw error;
    return refuse(document.contents?.range[0], messageOf(error));
  }
}

/** The library accepts an alias inside its own anchor, and gives no line for one that has no anchor. */
function checkAliases(document: Document, refuse: Refuse): void {
  const anchors = new Map<string | undefined, Node>();
  visit(document, {
    Value: (_key, node) => void anchors.set(node.anchor, node),
    Alias: (_key, { source, range }, ancestors) => {
      const target = anchors.get(source) ?? refuse(range?.[0], `the alias *${source} has no anchor before it`);
      if (ancestors.includes(target)) refuse(range?.[0], `the alias *${source} is inside its own anchor`);
    },
  });
}

/** Through JSON, as in kubectl, so that two uses of an anchor are not one shared object. */
function copyOf(value: unknown, writtenSize: number): unknown {
  let growth = -writtenSize;
  // The library's limit takes no account of length, and does not count aliases of an empty list at all.
  const json = JSON.stringify(value ?? null, function (this: unknown, key, item: unknown): unknown {
    growth += 1 + (Array.isArray(this) ? 0 : key.length) + (typeof item === 'string' ? item.length : 0);
    if (growth > MAX_GROWTH_BYTES)
      throw new Error(`aliases expand to more than the limit of ${MAX_GROWTH_BYTES / 2 ** 20} MiB`);
    return item;
  });
  return JSON.parse(json);
}

function settleLargeInteger(scalar: Scalar, isKey: boolean, ancestors: readonly unknown[], refuse: Refuse): void {
  const { value } = scalar;
  if (typeof value !== 'bigint') return;
  const keys = ancestors.filter(isPair).map(({ key }) => String(key));
  // Generated CRDs bound int64 fields like this, and the server itself rounds a schema's bounds in the same way.
  const isBound = keys.includes('openAPIV3Schema') && ['minimum', 'maximum'].includes(keys.at(-1) ?? '');
  if (!isKey && !isBound) {
    refuse(
      scalar.range?.[0],
      `the integer ${value} would be rounded to ${Number(value)}; ` +
        `use one within ±${Number.MAX_SAFE_INTEGER}, or put it in quotes if the field takes text`,
    );
  }
  scalar.value = isKey ? String(value) : Number(value);
}

/** Charts often repeat a label. With two values kubectl takes the last, which need not be the one that was meant. */
function checkKeys(map: YAMLMap, document: Document, copy: (node: unknown) => unknown, refuse: Refuse): void {
  const seen = new Map<string, unknown>();
  for (const { key: written, value } of map.items) {
    const key = isAlias(written) ? written.resolve(document) : written;
    if (!isScalar(key))
      return refuse(map.range?.[0], 'a key must be plain text; put a value such as {{ this }} in quotes');
    if (typeof key.value === 'symbol') continue;
    const offset = (written as Node).range?.[0];
    if (key.value === null) refuse(offset, 'a key is missing or null; put it in quotes if it is text');
    const name = key.toString();
    if (seen.has(name) && !isDeepStrictEqual(copy(seen.get(name)), copy(value)))
      refuse(offset, `duplicate key "${key.source ?? name}" with a different value; remove one of the two`);
    seen.set(name, value);
  }
}

/** In kubectl, unlike the YAML specification, `<<` overrides the keys written above it. */
function letMergeOverride(key: unknown): void {
  if (!isScalar(key) || typeof key.value !== 'symbol') return;
  const merge = key.addToJSMap;
  key.addToJSMap = (context, target, source): void => {
    const merged = new Map<unknown, unknown>();
    merge?.(context, merged, source);
    for (const [name, value] of merged) {
      if (target instanceof Map) target.set(name, value);
      else Object.defineProperty(target, String(name), { value, writable: true, enumerable: true, configurable: true });
    }
  };
}
