import { appendFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { InputError, messageOf } from '../base/errors.ts';
import type { Cover } from '../report/cover.ts';
import { reportHtml } from '../report/html/page.ts';
import { summaryMarkdown } from '../report/markdown.ts';
import type { Gate } from '../results/gate.ts';
import type { Results } from '../results/schema.ts';
import { cannotWrite, claim, isTaken, listedFiles, listName, removeOwn, writeOwn } from './own-files.ts';
import { readResults, resultsFileName, writeResults } from './results-file.ts';

/** The documents that are made from a run's results, by their files' names. */
const reports: Record<string, (results: Results, gate?: Gate, cover?: Cover) => string | Promise<string>> = {
  // Its XML library is slow to load, and is needed only at the end.
  'junit.xml': async (results, gate) => (await import('../report/junit.ts')).junitXml(results, gate),
  'report.html': reportHtml,
  'summary.md': summaryMarkdown,
};

/** Refuses a folder that a run could not fill without harm, and changes nothing. Resolves to our files there. */
export async function checkOutputFolder(folder: string): Promise<string[]> {
  await checkWritable(folder);
  const ours = await earlierOutput(folder);
  if (listedFiles(folder)) ours.push(listName);
  const signed = ['SHA256SUMS.sig', 'SHA256SUMS.asc'].some((name) => isTaken(folder, name));
  if (signed && isTaken(folder, 'certification.json')) {
    throw new InputError(`${folder} holds a signed certification. Move it, or choose another --out.`);
  }
  const inTheWay = [...Object.keys(reports), listName].find((name) => isTaken(folder, name) && !ours.includes(name));
  if (inTheWay) throw notOurs(join(folder, inTheWay));
  return ours;
}

/** The files that a folder lists as ours, and its results. Refuses a results.json that is another program's. */
async function earlierOutput(folder: string): Promise<string[]> {
  const listed = listedFiles(folder) ?? [];
  if (!isTaken(folder, resultsFileName)) return listed;
  await readResults(folder).catch((error: unknown) => {
    throw new InputError(`${messageOf(error)}\nIt is not ours to replace. Remove it, or choose another --out.`);
  });
  return [...new Set([resultsFileName, ...listed])];
}

export function notOurs(file: string): InputError {
  return new InputError(`"${file}" is not ours to replace. Move it, or choose another --out.`);
}

/** Tries a real write, since permission bits tell nothing of a read-only or full disk. */
export async function checkWritable(folder: string): Promise<void> {
  let nearest = resolve(folder);
  while (!isTaken(nearest, '.') && nearest !== dirname(nearest)) nearest = dirname(nearest);
  let probe: string | undefined;
  try {
    probe = await mkdtemp(join(nearest, '.relapse-'));
    await writeFile(join(probe, 'probe'), 'probe');
  } catch (error) {
    throw cannotWrite(folder, error);
  } finally {
    if (probe) await rm(probe, { recursive: true, force: true });
  }
}

/**
 * Puts new results in the place of the earlier ones, whose other files go only once that has worked. The evidence of
 * the checks named in `spared` stays.
 */
export async function replaceOutput(folder: string, results: Results, spared: string[] = []): Promise<void> {
  const earlier = await earlierOutput(folder);
  const stays = (path: string): boolean =>
    path === resultsFileName || spared.some((id) => path.startsWith(`evidence/${id}/`));
  if (!listedFiles(folder)) claim(folder, earlier);
  writeResults(folder, results);
  const going = earlier.filter((path) => !stays(path));
  removeOwn(folder, going, [...new Set([resultsFileName, ...earlier.filter(stays)])]);
}

export async function writeReports(folder: string, results: Results, gate?: Gate, cover?: Cover): Promise<void> {
  for (const [name, render] of Object.entries(reports)) writeOwn(folder, name, await render(results, gate, cover));
}

/** The summary is a copy of what is in --out, so losing it does not change the outcome. */
export async function addToGitHubSummary(markdown: string): Promise<void> {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) return;
  await appendFile(file, `${markdown}\n`).catch((error: unknown) =>
    process.stderr.write(`relapse: Cannot add to GITHUB_STEP_SUMMARY: ${messageOf(error)}. See the files in --out.\n`),
  );
}
