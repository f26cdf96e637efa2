import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { YAMLException } from 'js-yaml';
import { z } from 'zod';
import { documentsIn, type Reading } from './document-value.ts';
import { InputError, messageOf } from './errors.ts';
import { kubectlSchema } from './kubectl-yaml.ts';
import { problemsOf } from './schema-problems.ts';

/** Several times the largest bundles that operators ship as one file. */
const MAX_FILE_BYTES = 32 * 2 ** 20;

/** For a config, waivers or records, each of whose values is validated. It would hold over a thousand records. */
const MAX_SETTINGS_BYTES = 2 ** 20;

/** What to do about what the library refuses and kubectl takes, by the start of the library's reason. */
const remedies = {
  'missed comma': 'inside brackets, also indent every line, and put a lone - in quotes',
  'unknown escape': "in double quotes, write ' with no backslash, and a backslash twice",
  'end of the stream or a document separator':
    'look for a stray or invisible character here, and put a line of --- between two documents',
  'unknown tag': 'put text that begins with ! in quotes',
};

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
  const placeAt = (offset = 0): string => {
    const lines = text.slice(0, offset).split('\n');
    return `${file}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
  };
  const refuse: Reading['refuse'] = (offset, cause) => {
    throw new InputError(`${placeAt(offset)}: ${cause}.`);
  };
  const reading: Reading = { text, schema: kubectlSchema(verbatim), isIntact: isUtf8(bytes), refuse };
  // Places are wanted only for a refusal, so the file is read again for them.
  const offsets: Reading['offsets'] = new Map();
  let again: ReturnType<typeof documentsIn> | undefined;
  const placeOf = (index: number, path: Path): string => {
    let { value, start } = (again ??= documentsIn({ ...reading, offsets }))[index] ?? {};
    for (const step of path) {
      start = offsets.get(value)?.get(step) ?? start;
      value = (value as Record<PropertyKey, unknown> | null | undefined)?.[step];
    }
    return placeAt(start);
  };
  try {
    return documentsIn(reading)
      .map(({ value }, index): Located => ({ value, placeOf: (path) => placeOf(index, path) }))
      .filter(({ value }) => value !== null);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const remedy = Object.entries(remedies).find(([reason]) => error.reason.startsWith(reason))?.[1];
    // The library quotes a tag, which may be a credential that begins with "!".
    return refuse(error.mark.position, error.reason.replace(/ !<.*>|(?<=\w): .*/s, '') + (remedy ? `; ${remedy}` : ''));
  }
}

/** Evens out line breaks, and keeps every line's number. Files that were joined each bring their byte order mark. */
function withPlainBreaks(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^---#/gm, '--- #')
    .replace(/^(---.*\n)\uFEFF/gm, '$1');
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
