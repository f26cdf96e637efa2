import { readFile, realpath } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { loadConfig } from '../../catalogue/config.ts';
import { readPolicy } from '../../catalogue/policy.ts';
import { listFolder } from '../../certification/checksums.ts';
import { addToGitHubSummary, checkOutputFolder, replaceOutput, writeReports } from '../../output/output-folder.ts';
import { writeOwn } from '../../output/own-files.ts';
import { readResults } from '../../output/results-file.ts';
import { summaryMarkdown } from '../../report/markdown.ts';
import { summaryText } from '../../report/terminal.ts';
import { exitCodeOf } from '../../results/gate.ts';
import { mergeShards } from '../../results/shards.ts';
import { configOption, defaultOut, subcommand, withOptions } from '../flags.ts';
import { baselineOption, policyOptions, readBaseline, strictOption, type GateFlags } from '../gate-flags.ts';

export function addMerge(program: Command): void {
  const example = 'relapse merge shard-1 shard-2 --out merged';
  const command = subcommand(program, 'merge <folder...>', 'join the shards of one run', example);
  command.option('--out <folder>', 'where the joined results go', defaultOut);
  withOptions(command, policyOptions, strictOption, baselineOption, configOption).action(merge);
}

async function merge(sources: string[], options: GateFlags & { out: string; config?: string }): Promise<void> {
  const { out } = options;
  const baseline = await readBaseline(options.baseline, out);
  const folders = sources.map((source) => (source.endsWith('.json') ? dirname(source) : source));
  const placeOf = (folder: string): Promise<string> => realpath(folder).catch(() => resolve(folder));
  if ((await Promise.all(folders.map(placeOf))).includes(await placeOf(out))) {
    throw new InputError(`--out names "${out}", which holds one of the shards.`);
  }
  const shards = await Promise.all(sources.map(async (source) => ({ source, results: await readResults(source) })));
  const results = mergeShards(shards);
  const gate = { ...(await readPolicy(await loadConfig(options.config), options, [results])), baseline };
  await checkOutputFolder(out);
  await replaceOutput(out, results);
  for (const [index, folder] of folders.entries()) {
    if (shards[index]?.results.checks.some(({ evidence, firstAttempt }) => evidence ?? firstAttempt))
      await copyEvidence(folder, out);
  }
  await writeReports(out, results, gate);
  await addToGitHubSummary(summaryMarkdown(results, gate));
  console.log(summaryText(results, out, gate));
  process.exitCode = exitCodeOf(results, gate);
}

async function copyEvidence(folder: string, out: string): Promise<void> {
  const listing = await listFolder(join(folder, 'evidence')).catch(() => undefined);
  if (!listing) return console.warn(`${folder} has no evidence folder to copy.`);
  for (const path of listing.files.map((file) => `evidence/${file}`)) {
    writeOwn(out, path, await readFile(join(folder, path)));
  }
}
