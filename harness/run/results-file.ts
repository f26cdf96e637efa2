import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { EnvironmentError, messageOf } from '../base/errors.ts';
import { readVersionedJson } from '../base/versioned-json.ts';
import { resultsSchema, schemaVersion, type Results } from '../results/schema.ts';

export const resultsFileName = 'results.json';

export async function readResults(fileOrFolder: string): Promise<Results> {
  // A path that cannot be looked at is taken for a file, so that reading it gives the cause.
  const entry = await stat(fileOrFolder).catch(() => undefined);
  const file = entry?.isDirectory() ? join(fileOrFolder, resultsFileName) : fileOrFolder;
  return readVersionedJson(file, { name: 'results', version: schemaVersion, schema: resultsSchema });
}

/** Synchronous, so that a signal handler can call it; atomic, so that a killed run leaves the last whole file. */
export function writeResults(folder: string, results: Results): void {
  const file = join(folder, resultsFileName);
  const draft = `${file}.${process.pid}.tmp`;
  try {
    mkdirSync(folder, { recursive: true });
    try {
      writeFileSync(draft, `${JSON.stringify(results, null, 2)}\n`);
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch (error) {
    throw new EnvironmentError(`Cannot write results to "${file}": ${messageOf(error)}`, { cause: error });
  }
}
