import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '../base/errors.ts';
import type { Results } from '../results/schema.ts';
import { isInside, isTaken, listedFiles } from './own-files.ts';
import { readResults, resultsFileName } from './results-file.ts';

export const reportNames = ['junit.xml', 'report.html', 'summary.md'];
export const sealNames = ['certification.json', 'SHA256SUMS'];

/** The files that earlier commands wrote in a folder. Refuses a results.json that is another program's. */
export async function earlierOutput(folder: string): Promise<string[]> {
  const listed = listedFiles(folder);
  if (!isTaken(folder, resultsFileName)) return listed ?? [];
  const results = await readResults(folder).catch((error: unknown) => {
    throw new InputError(`${messageOf(error)}\nIt is not ours to replace. Remove it, or choose another --out.`);
  });
  return [...new Set([resultsFileName, ...(listed ?? (await impliedBy(results, folder)))])];
}

/** For a folder with no list: the names that a run with these results gives to its files. */
async function impliedBy({ checks }: Results, folder: string): Promise<string[]> {
  const paths = [...reportNames, ...(sealNames.every((name) => isTaken(folder, name)) ? sealNames : [])];
  const usual = /^(round-\d+\/)?(manifests\.yaml|record\.jsonl|events\.txt|repeat\.sh|logs\/[^/]+\.[^/]+\.log)$/;
  for (const { id } of checks.filter((check) => check.evidence && isInside(check.id))) {
    const names = await readdir(join(folder, 'evidence', id), { recursive: true }).catch(() => []);
    paths.push(...names.filter((name) => usual.test(name)).map((name) => `evidence/${id}/${name}`));
  }
  return paths.filter((path) => isTaken(folder, path));
}
