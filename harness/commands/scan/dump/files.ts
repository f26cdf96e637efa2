import { closeSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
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

/** A string of twice this size is left to the slow collector, and memory doubles. */
const chunkBytes = 64 * 1024;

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
export function* textOf({ location }: DumpFile): Generator<string> {
  const descriptor = openSync(location, 'r');
  try {
    const buffer = Buffer.allocUnsafe(chunkBytes);
    const read = (): Buffer => buffer.subarray(0, readSync(descriptor, buffer));
    let bytes = read();
    const decoder = new StringDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8');
    yield decoder.write(bytes).replace(/^\uFEFF/, '');
    while ((bytes = read()).length > 0) yield decoder.write(bytes);
  } finally {
    closeSync(descriptor);
  }
}
