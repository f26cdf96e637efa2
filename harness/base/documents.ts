import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isMap, isNode, isScalar, isSeq, LineCounter, visit, type Document } from 'yaml';
import { z } from 'zod';
import { valueOf, type Refuse } from './document-value.ts';
import { InputError, messageOf } from './errors.ts';
import { parseAsKubectl, withPlainBreaks } from './kubectl-syntax.ts';
import { problemsOf } from './schema-problems.ts';

/** Several times the largest bundles that operators ship as one file. */
const MAX_FILE_BYTES = 32 * 2 ** 20;

/** For a config, waivers or records, each of whose values is validated. It would hold over a thousand records. */
const MAX_SETTINGS_BYTES = 2 ** 20;

type Path = PropertyKey[];

export interface Located {
  value: unknown;
  /** "file:line:column" of a path, or of as much of it as the document has. */
  placeOf: (path: Path) => string;
}

/** Reads a file of one document. An empty file counts as an empty mapping. */
export async function readValidated<T>(file: string, schema: z.ZodType<T>): Promise<T> {
  const [only, second] = await readLocated(file, MAX_SETTINGS_BYTES);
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
  const { problems, more } = problemsOf(result.error.issues, value, schema);
  const lines = problems.map(({ path, message }) => `${placeOf(path)}: ${message}`);
  throw new InputError([...lines, ...(more > 0 ? [`and ${more} more problems`] : [])].join('\n'));
}

/** The documents of a YAML or JSON file, leaving out the empty ones. */
export async function readLocated(file: string, maxBytes = MAX_FILE_BYTES): Promise<Located[]> {
  return parseLocated(file, await readBytes(file, maxBytes));
}

/** With `verbatim`, a scalar that would print differently from how it is written, such as 007 or `no`, stays text. */
export function parseLocated(file: string, bytes: Uint8Array, { verbatim = false } = {}): Located[] {
  const text = withPlainBreaks(legacyHookDecode(bytes));
  const lineCounter = new LineCounter();
  lineCounter.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lineCounter.addNewLine(index + 1);
  const placeAt = (offset = 0): string => {
    const { line, col } = lineCounter.linePos(offset);
    return `${file}:${line}:${col}`;
  };
  const refuse: Refuse = (offset, cause) => {
    throw new InputError(`${placeAt(offset)}: ${cause}.`);
  };
  const isIntact = isUtf8(bytes);
  return parseAsKubectl(text)
    .map((document): Located => {
      const [error] = document.errors;
      // After a colon the library quotes the file, which may hold a credential.
      if (error) refuse(error.pos[0], error.message.replace(/(?<=\w): .*/s, ''));
      if (!isIntact) checkCharacters(document, refuse);
      if (verbatim) keepSpellings(document);
      return { value: valueOf(document, refuse), placeOf: (path) => placeAt(offsetOf(document, path)) };
    })
    .filter(({ value }) => value !== null);
}

async function readBytes(file: string, maxBytes: number): Promise<Buffer> {
  try {
    // `end` is inclusive, so this reads one byte too many of a file that is too large, and no more.
    const bytes = await buffer(createReadStream(file, { end: maxBytes }));
    if (bytes.length > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes / 2 ** 20} MiB`);
    return bytes;
  } catch (error) {
    throw new InputError(`Could not read ${file}: ${messageOf(error)}.`);
  }
}

/** The decoder puts U+FFFD for bytes that it cannot read. In a comment that does no harm. */
function checkCharacters(document: Document, refuse: Refuse): void {
  visit(document, {
    Scalar: (_role, { source, range }) => {
      if (source?.includes('\uFFFD')) refuse(range?.[0], 'this text is not valid UTF-8; save the file as UTF-8');
    },
  });
}

function keepSpellings(document: Document): void {
  visit(document, {
    Scalar: (_role, scalar) => {
      const { value, source } = scalar;
      const isTyped = typeof value === 'number' || typeof value === 'boolean';
      if (typeof value === 'bigint' || (isTyped && String(value) !== source)) scalar.value = source;
    },
  });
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
