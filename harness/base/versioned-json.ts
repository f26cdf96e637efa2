import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { InputError, messageOf } from './errors.ts';

export interface JsonFormat<T> {
  /** What such a file holds, as in "Cannot read NAME from …". */
  name: string;
  version: number;
  schema: z.ZodType<T>;
}

const versioned = z.object({ schemaVersion: z.number() });
const mostIssuesShown = 5;

export async function readVersionedJson<T>(file: string, format: JsonFormat<T>): Promise<T> {
  const refusal = `Cannot read ${format.name} from "${file}"`;
  let document: unknown;
  try {
    // TextDecoder drops a byte order mark, and CRLF is white space to JSON.
    document = JSON.parse(new TextDecoder().decode(await readFile(file)));
  } catch (error) {
    const cause = error instanceof SyntaxError ? `it is not JSON: ${error.message}` : messageOf(error);
    throw new InputError(`${refusal}: ${cause}`, { cause: error });
  }
  const version = versioned.safeParse(document).data?.schemaVersion;
  if (version !== undefined && version > format.version) {
    throw new InputError(
      `${refusal}: its schemaVersion is ${version}, and this kube-relapse reads ${format.version}. Upgrade kube-relapse.`,
    );
  }
  const parsed = format.schema.safeParse(document, { reportInput: true });
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const lines = issues.slice(0, mostIssuesShown).map(describeIssue);
  if (issues.length > lines.length) lines.push(`and ${issues.length - lines.length} more`);
  throw new InputError([`${refusal}:`, ...lines].join('\n  '));
}

function describeIssue({ path, message, input }: z.core.$ZodIssue): string {
  const found = input === undefined || typeof input === 'object' ? '' : ` (found ${JSON.stringify(input)})`;
  return `at ${z.core.toDotPath(path) || 'the top level'}: ${message}${found}`;
}
