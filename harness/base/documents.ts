import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  visit,
  type Document,
  type Node,
  type YAMLMap,
} from 'yaml';
import { z } from 'zod';
import { InputError, messageOf } from './errors.ts';
import { KUBECTL_YAML } from './kubectl-yaml.ts';
import { problemsOf } from './schema-problems.ts';

/** The API server's own limit on a request, and more than the largest CRDs need. */
const MAX_FILE_BYTES = 3 * 1024 * 1024;
const SIZE_LIMIT = `${MAX_FILE_BYTES / 2 ** 20} MiB`;
/** The library multiplies the uses of an anchor by those of the anchors inside it, so ordinary files count high. */
const MAX_ALIAS_COUNT = 100_000;

type Path = PropertyKey[];

export interface Located {
  value: unknown;
  /** "file:line:column" of a path, or of as much of it as the document has. */
  placeOf: (path: Path) => string;
}

/** Reads a file of one document. An empty file counts as an empty mapping. */
export async function readValidated<T>(file: string, schema: z.ZodType<T>): Promise<T> {
  const [only, second] = await readLocated(file);
  if (second)
    throw new InputError(`${second.placeOf([])}: a second document starts here, and the file may hold only one.`);
  return only ? conforming(only, schema) : validated(file, {}, schema);
}

/** For a value that did not come from YAML, and so has no lines. */
export function validated<T>(file: string, value: unknown, schema: z.ZodType<T>): T {
  return conforming({ value, placeOf: () => file }, schema);
}

export function conforming<T>({ value, placeOf }: Located, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = problemsOf(result.error.issues, value, schema);
  throw new InputError(problems.map(({ path, message }) => `${placeOf(path)}: ${message}`).join('\n'));
}

/** The documents of a YAML or JSON file, leaving out the empty ones. */
export async function readLocated(file: string): Promise<Located[]> {
  const lineCounter = new LineCounter();
  // The library's search for duplicate keys is quadratic, and its message does not name the key.
  const options = { ...KUBECTL_YAML, lineCounter, prettyErrors: false, uniqueKeys: false };
  // YAML counts a lone CR as a line break, and the library does not.
  const documents = parseAllDocuments((await readText(file)).replace(/\r\n?/g, '\n'), options);
  const placeAt = (offset = 0): string => {
    const { line, col } = lineCounter.linePos(offset);
    return `${file}:${line}:${col}`;
  };
  const refuse = (offset: number | undefined, cause: string): never => {
    throw new InputError(`${placeAt(offset)}: ${cause}.`);
  };
  return documents
    .map((document): Located => {
      const [error] = document.errors;
      if (error) refuse(error.pos[0], error.message);
      return { value: valueOf(document, refuse), placeOf: (path) => placeAt(offsetOf(document, path)) };
    })
    .filter(({ value }) => value !== null);
}

async function readText(file: string): Promise<string> {
  try {
    // `end` is inclusive, so this reads one byte too many of a file that is too large, and no more.
    const bytes = await buffer(createReadStream(file, { end: MAX_FILE_BYTES }));
    if (bytes.length > MAX_FILE_BYTES) throw new Error(`it is larger than the limit of ${SIZE_LIMIT}`);
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    throw new InputError(`Could not read ${file}: ${messageOf(error)}.`);
  }
}

type Refuse = (offset: number | undefined, cause: string) => never;

function valueOf(document: Document, refuse: Refuse): unknown {
  try {
    checkAliases(document, refuse);
    visit(document, { Map: (_key, map) => checkKeys(map, refuse) });
    return copyOf(document.toJS({ maxAliasCount: MAX_ALIAS_COUNT }) ?? null);
  } catch (error) {
    if (error instanceof InputError) throw error;
    return refuse(document.contents?.range?.[0], messageOf(error));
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
function copyOf(value: unknown): unknown {
  let size = 0;
  // The library's limit takes no account of length, and does not count aliases of an empty list at all.
  const json = JSON.stringify(value, function (this: unknown, key, item: unknown): unknown {
    size += 1 + (Array.isArray(this) ? 0 : key.length) + (typeof item === 'string' ? item.length : 0);
    if (size > MAX_FILE_BYTES) throw new Error(`aliases expand to more than the limit of ${SIZE_LIMIT}`);
    return item;
  });
  return JSON.parse(json);
}

function checkKeys(map: YAMLMap, refuse: Refuse): void {
  const seen = new Set<string>();
  for (const { key } of map.items) {
    if (isAlias(key)) continue;
    if (!isScalar(key))
      return refuse(map.range?.[0], 'a key must be plain text; put a value such as {{ this }} in quotes');
    if (typeof key.value === 'symbol') {
      letMergeOverride(key);
      continue;
    }
    const name = String(key.value);
    if (seen.has(name)) refuse(key.range?.[0], `duplicate key "${key.source ?? name}"`);
    seen.add(name);
  }
}

/** In kubectl, unlike the YAML specification, `<<` overrides the keys written above it. */
function letMergeOverride(key: Node): void {
  const merge = key.addToJSMap;
  key.addToJSMap = (context, target, source): void => {
    const merged: Record<string, unknown> = {};
    merge?.(context, merged, source);
    if (target instanceof Map) for (const [name, value] of Object.entries(merged)) target.set(name, value);
    else Object.assign(target, merged);
  };
}

function offsetOf(document: Document, path: Path): number | undefined {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0];
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    const item = isSeq(node) && typeof step === 'number' ? node.items[step] : undefined;
    const start = pair?.key ?? item;
    if (!isNode(start)) break;
    offset = start.range?.[0];
    node = pair ? pair.value : item;
  }
  return offset;
}
