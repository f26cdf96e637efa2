import { cp } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { summaryMarkdown } from '../../report/markdown.ts';
import { summaryText } from '../../report/terminal.ts';
import { mergeShards } from '../../results/shards.ts';
import { exitCodeOf } from '../../results/verdicts.ts';
import { addToGitHubSummary, clearOutputFolder, writeReports } from '../../run/output-folder.ts';
import { readResults, writeResults } from '../../run/results-file.ts';
import { defaultOut, subcommand } from '../options.ts';

export function addMerge(program: Command): void {
  subcommand(program, 'merge <folder...>', 'join the shards of one run', 'relapse merge shard-1 shard-2 --out merged')
    .option('--out <folder>', 'where the joined results go', defaultOut)
    .option('--strict', 'exit 1 on a known bug too')
    .action(merge);
}

async function merge(sources: string[], { out, strict = false }: { out: string; strict?: boolean }): Promise<void> {
  const folders = sources.map((source) => (source.endsWith('.json') ? dirname(source) : source));
  if (folders.some((folder) => resolve(folder) === resolve(out))) {
    throw new InputError(`--out names "${out}", which holds one of the shards.`);
  }
  const shards = await Promise.all(sources.map(async (source) => ({ source, results: await readResults(source) })));
  const results = mergeShards(shards);
  await clearOutputFolder(out);
  for (const [index, folder] of folders.entries()) {
    if (!shards[index]?.results.checks.some(({ evidence }) => evidence)) continue;
    await cp(join(folder, 'evidence'), join(out, 'evidence'), { recursive: true }).catch(() =>
      console.warn(`${folder} has no evidence folder to copy.`),
    );
  }
  writeResults(out, results);
  await writeReports(out, results, { strict });
  await addToGitHubSummary(summaryMarkdown(results));
  console.log(summaryText(results, out));
  process.exitCode = exitCodeOf(results, { strict });
}
