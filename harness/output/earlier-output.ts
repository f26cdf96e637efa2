import { InputError, messageOf } from '../base/errors.ts';
import { isTaken, listedFiles } from './own-files.ts';
import { readResults, resultsFileName } from './results-file.ts';

export const reportNames = ['junit.xml', 'report.html', 'summary.md'];
export const sealNames = ['certification.json', 'SHA256SUMS'];

/** The files that a folder lists as ours, and its results. Refuses a results.json that is another program's. */
export async function earlierOutput(folder: string): Promise<string[]> {
  const listed = listedFiles(folder) ?? [];
  if (!isTaken(folder, resultsFileName)) return listed;
  await readResults(folder).catch((error: unknown) => {
    throw new InputError(`${messageOf(error)}\nIt is not ours to replace. Remove it, or choose another --out.`);
  });
  return [...new Set([resultsFileName, ...listed])];
}
