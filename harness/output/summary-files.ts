// The files in which `matrix` and `prove` sum up their releases' folders. Ours are known by how they begin.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkWritable, notOurs } from './output-folder.ts';
import { isTaken } from './own-files.ts';

const beginnings = {
  'matrix.json': /^\{\s*"schemaVersion":\s*1,\s*"releases":/,
  'matrix.md': /^## kube-relapse: /,
  'proof.json': /^\{\s*"schemaVersion":\s*1,\s*"checks":/,
};

/** Refuses a folder where these cannot be written without harm. Resolves to whether there are earlier ones. */
export async function checkSummaryFiles(folder: string, names: (keyof typeof beginnings)[]): Promise<boolean> {
  await checkWritable(folder);
  const present = names.filter((name) => isTaken(folder, name));
  for (const name of present) {
    const file = join(folder, name);
    if (!beginnings[name].test(await readFile(file, 'utf8').catch(() => ''))) throw notOurs(file);
  }
  return present.length > 0;
}
