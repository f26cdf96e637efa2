import { existsSync } from 'node:fs';
import { appendFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '../base/errors.ts';
import { reportHtml } from '../report/html/page.ts';
import { summaryMarkdown } from '../report/markdown.ts';
import type { Certification } from '../results/certification.ts';
import type { Results } from '../results/schema.ts';
import { readResults, resultsFileName } from './results-file.ts';

const written = [
  'junit.xml',
  'report.html',
  'summary.md',
  'evidence',
  'certification.json',
  'SHA256SUMS',
  resultsFileName,
];

/** Removes what an earlier run wrote there, so that its verdicts cannot be taken for this run's. */
export async function clearOutputFolder(folder: string): Promise<void> {
  if (existsSync(join(folder, resultsFileName))) {
    await readResults(folder).catch((error: unknown) => {
      throw new InputError(`${messageOf(error)}\nIt is not ours to replace. Remove it, or choose another --out.`);
    });
    for (const name of written) await rm(join(folder, name), { recursive: true, force: true });
  }
  await mkdir(folder, { recursive: true });
}

export interface ReportOptions {
  strict?: boolean;
  certification?: Certification;
}

export async function writeReports(folder: string, results: Results, options: ReportOptions): Promise<void> {
  const { junitXml } = await import('../report/junit.ts');
  await writeFile(join(folder, 'junit.xml'), junitXml(results, { strict: options.strict }));
  await writeFile(join(folder, 'report.html'), reportHtml(results, options.certification));
  await writeFile(join(folder, 'summary.md'), summaryMarkdown(results, options.certification));
}

export async function addToGitHubSummary(markdown: string): Promise<void> {
  if (process.env.GITHUB_STEP_SUMMARY) await appendFile(process.env.GITHUB_STEP_SUMMARY, `${markdown}\n`);
}
