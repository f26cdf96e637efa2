import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../../base/locations.ts';

export function recipePath(...parts: string[]): string {
  return packagePath('harness', 'provision', 'images', 'offline', ...parts);
}

/** A short name for these values, to tag a cached image with what it was made from. */
export function fingerprint(...values: string[]): string {
  return createHash('sha256').update(values.join('\0')).digest('hex').slice(0, 12);
}

/** Changes whenever a file that goes into the images does, so that an upgrade never starts a stale image. */
export function recipeFingerprint(): string {
  const files = readdirSync(recipePath(), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.ts'))
    .map((entry) => join(entry.parentPath, entry.name));
  return fingerprint(...files.toSorted().map((file) => readFileSync(file, 'utf8')));
}
