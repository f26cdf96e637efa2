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
export const MAX_FILE_BYTES = 3 * 1024 * 1024;
const SIZE_LIMIT = `${MAX_FILE_BYTES / 2 ** 20} MiB`;
/** Far more than anyone writes by hand, and far less than aliases of aliases need to exhaust memory. */
export const MAX_ALIAS_EXPANSIONS = 1_000;

type Path = PropertyKey[];

export interface Located {
  value: unknown;
  /** "file:line:column" of a path, or of as much of it as the document has. */
  placeOf: (path: Path) => string;
}

/** The documents of a YAML or JSON file, leaving out the empty ones. */
export async function readDocuments(file: string): Promise<unknown[]> {
  return (await readLocated(file)).map(({ value }) => value);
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
    limitAliases(document, refuse);
    visit(document, { Map: (_key, map) => checkKeys(map, refuse) });
    // Through JSON, as in kubectl, so that two uses of an anchor are not one shared object.
    return JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: -1 }) ?? null));
  } catch (error) {
    if (error instanceof InputError) throw error;
    return refuse(document.contents?.range?.[0], messageOf(error));
  }
}

/** Adds up what reading the document would copy, counting the aliases inside other aliases. */
function limitAliases(document: Document, refuse: Refuse): void {
  const anchors = new Map<string, Node>();
  const copiedInto = new Map<unknown, { aliases: number; characters: number }>();
  const nothing = { aliases: 0, characters: 0 };
  visit(document, {
    Node: (_key, node, ancestors) => {
      if (!isAlias(node)) {
        if (node.anchor) anchors.set(node.anchor, node);
        return;
      }
      const offset = node.range?.[0];
      const target = anchors.get(node.source) ?? refuse(offset, `the alias *${node.source} has no anchor before it`);
      if (ancestors.includes(target)) refuse(offset, `the alias *${node.source} is inside its own anchor`);
      const [start = 0, end = 0] = target.range ?? [];
      const inner = copiedInto.get(target) ?? nothing;
      for (const ancestor of ancestors) {
        const { aliases, characters } = copiedInto.get(ancestor) ?? nothing;
        copiedInto.set(ancestor, {
          aliases: aliases + inner.aliases + 1,
          characters: characters + inner.characters + end - start,
        });
      }
      const { aliases, characters } = copiedInto.get(document) ?? nothing;
      if (aliases > MAX_ALIAS_EXPANSIONS)
        refuse(offset, `aliases expand more than the limit of ${MAX_ALIAS_EXPANSIONS} times`);
      if (characters > MAX_FILE_BYTES) refuse(offset, `aliases expand to more than the limit of ${SIZE_LIMIT}`);
    },
  });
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
