import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cachePath, packagePath } from '../base/locations.ts';

const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

let stampOfPackage: string | undefined;

/** Changes whenever a file in these folders does. */
export function stampOf(folders: string[]): string {
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  );
  const stats = files.map((file) => ({ file, stat: statSync(file, { throwIfNoEntry: false }) }));
  return digest(stats.map(({ file, stat }) => `${file} ${stat?.size} ${stat?.ctimeMs}`).join('\n'));
}

/**
 * Plain data that is worked out from the package's own files alone, kept in the cache until one of them changes. Loading
 * the whole catalogue takes over a second. A user's checks may depend on anything, so nothing of theirs is kept.
 */
export async function remembered<T>(
  name: string,
  workOut: () => Promise<T>,
  stamp: string = (stampOfPackage ??= stampOf(['harness', 'suites', 'fixtures'].map((folder) => packagePath(folder)))),
): Promise<T> {
  const file = cachePath('catalogue', `${digest(packagePath())}-${name}.json`);
  try {
    const kept = JSON.parse(readFileSync(file, 'utf8')) as { stamp: string; value: T };
    if (kept.stamp === stamp) return kept.value;
  } catch {
    // Nothing is kept yet.
  }
  const value = await workOut();
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.${process.pid}`, JSON.stringify({ stamp, value }));
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // With no cache to write to, every command works it out again.
  }
  return value;
}
