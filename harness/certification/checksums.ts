import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { messageOf } from '../base/errors.ts';

const checksumsName = 'SHA256SUMS';
// The signatures are made from the list, so the list cannot cover them.
const unlistedNames = [checksumsName, `${checksumsName}.sig`, `${checksumsName}.asc`];

/** Paths relative to the folder, with forward slashes. */
export interface FolderListing {
  files: string[];
  /** Symbolic links, pipes and the like, which are never followed or opened. */
  others: string[];
}

export async function listFolder(folder: string): Promise<FolderListing> {
  const listing: FolderListing = { files: [], others: [] };
  async function visit(parent: string): Promise<void> {
    for (const entry of await readdir(join(folder, parent), { withFileTypes: true })) {
      const path = posix.join(parent, entry.name);
      if (entry.isDirectory()) await visit(path);
      else listing[entry.isFile() ? 'files' : 'others'].push(path);
    }
  }
  await visit('.');
  return { files: listing.files.sort(), others: listing.others.sort() };
}

/** Writes SHA256SUMS in the format that `sha256sum -c` reads. */
export async function writeChecksums(folder: string): Promise<void> {
  const { files, others } = await listFolder(folder);
  if (others.length > 0) throw new Error(others.map(notRegular).join('; '));
  const lines: string[] = [];
  for (const path of files.filter((file) => !unlistedNames.includes(file))) {
    lines.push(formatLine(await digestOf(join(folder, path)), path));
  }
  await writeFile(join(folder, checksumsName), lines.join(''));
}

/** Names each changed, missing and added file. Only what is in the listing is opened, whatever SHA256SUMS names. */
export async function checkChecksums(folder: string, { files, others }: FolderListing): Promise<string[]> {
  const damage = others.map(notRegular);
  if (!files.includes(checksumsName)) return [...damage, `"${checksumsName}" is missing`];
  let text: string;
  try {
    text = await readFile(join(folder, checksumsName), 'utf8');
  } catch (error) {
    return [...damage, unreadable(checksumsName, error)];
  }
  const unaccounted = new Set(files.filter((file) => !unlistedNames.includes(file)));
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    if (line === '') continue;
    const entry = parseLine(line);
    if (!entry) {
      damage.push(`line ${index + 1} of "${checksumsName}" is not a digest and a file name`);
    } else if (files.includes(entry.path)) {
      unaccounted.delete(entry.path);
      damage.push(...(await checkDigest(folder, entry)));
    } else if (!others.includes(entry.path)) {
      damage.push(`${JSON.stringify(entry.path)} is missing`);
    }
  }
  return [...damage, ...[...unaccounted].map((path) => `${JSON.stringify(path)} was added`)];
}

interface Checksum {
  digest: string;
  path: string;
}

async function checkDigest(folder: string, { digest, path }: Checksum): Promise<string[]> {
  try {
    return (await digestOf(join(folder, path))) === digest ? [] : [`${JSON.stringify(path)} was changed`];
  } catch (error) {
    return [unreadable(path, error)];
  }
}

async function digestOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

function notRegular(path: string): string {
  return `${JSON.stringify(path)} is a link or a special file, which a certificate cannot hold`;
}

function unreadable(path: string, error: unknown): string {
  return `${JSON.stringify(path)} cannot be read: ${messageOf(error)}`;
}

// sha256sum escapes these three characters in a name, and marks such a line with a leading backslash.
const escapes: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r' };
const unescapes = Object.fromEntries(Object.entries(escapes).map(([plain, escaped]) => [escaped, plain]));

function formatLine(digest: string, path: string): string {
  const escaped = path.replace(/[\\\n\r]/g, (character) => escapes[character] ?? character);
  return `${escaped === path ? '' : '\\'}${digest}  ${escaped}\n`;
}

function parseLine(line: string): Checksum | undefined {
  const [, marker, digest, name] = /^(\\?)([0-9a-f]{64}) [ *](?:\.\/)?(.+)$/s.exec(line) ?? [];
  if (digest === undefined || name === undefined) return undefined;
  return { digest, path: marker ? name.replace(/\\./g, (escaped) => unescapes[escaped] ?? escaped) : name };
}
