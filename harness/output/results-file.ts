import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { readVersionedJson } from '../base/versioned-json.ts';
import { withFoundBugs } from '../results/found-bugs.ts';
import { resultsSchema, schemaVersion, type Results } from '../results/schema.ts';
import { writeWhole } from './own-files.ts';

export const resultsFileName = 'results.json';

export async function readResults(fileOrFolder: string): Promise<Results> {
  // A path that cannot be looked at is taken for a file, so that reading it gives the cause.
  const entry = await stat(fileOrFolder).catch(() => undefined);
  const file = entry?.isDirectory() ? join(fileOrFolder, resultsFileName) : fileOrFolder;
  return readVersionedJson(file, { name: 'results', version: schemaVersion, schema: resultsSchema });
}

export function writeResults(folder: string, results: Results): void {
  writeWhole(join(folder, resultsFileName), `${JSON.stringify(withFoundBugs(results), null, 2)}\n`);
}
