import { createReadStream, readdirSync, realpathSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError, messageOf } from '../../../base/errors.ts';
import { copyIfPiped } from '../../../provision/piped-file.ts';

export interface DumpFile {
  /** To open it by. */
  location: string;
  /** To call it by. */
  name: string;
  /** From the top of the dump, with a slash at each end of every folder. */
  path: string;
  bytes: number;
  modifiedMs: number;
}

/** Large enough to make little of each read, and small enough to parse as one batch of objects. */
const chunkBytes = 2 ** 20;

/** The file at `location`, or all those under it. A file that has two names is taken once. */
export function filesAt(location: string, name: string): DumpFile[] {
  const seen = new Set<string>();
  const walk = (at: string, path: string): DumpFile[] => {
    const stat = statSync(at, { throwIfNoEntry: path === '' });
    if (!stat) return [];
    const file = { location: at, name: join(name, path), path, bytes: stat.size, modifiedMs: stat.mtimeMs };
    if (path === '' && !stat.isDirectory()) return [file];
    if (seen.size === seen.add(realpathSync.native(at)).size) return [];
    if (!stat.isDirectory()) return stat.isFile() ? [file] : [];
    const entries = readdirSync(at).filter((entry) => !entry.startsWith('.') && entry !== 'node_modules');
    return entries.toSorted().flatMap((entry) => walk(join(at, entry), `${path}/${entry}`));
  };
  try {
    const files = walk(copyIfPiped(location) ?? location, '');
    // The folder's own name can be part of a layout.
    return files.map((file) => ({ ...file, path: file.path && `/${basename(name)}${file.path}` }));
  } catch (error) {
    throw new InputError(`Could not read ${name}: ${messageOf(error)}.`);
  }
}

/** A file's text, a part at a time. PowerShell saves what kubectl prints as UTF-16. */
export async function* textOf({ location }: DumpFile): AsyncGenerator<string> {
  const handle = await open(location);
  const { buffer: start } = await handle.read(Buffer.alloc(3), 0, 3, 0).finally(() => handle.close());
  const isWide = start.toString('hex').startsWith('fffe');
  const markBytes = isWide ? 2 : start.toString('hex') === 'efbbbf' ? 3 : 0;
  yield* createReadStream(location, {
    encoding: isWide ? 'utf16le' : 'utf8',
    start: markBytes,
    highWaterMark: chunkBytes,
  });
}
