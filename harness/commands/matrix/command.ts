import { join } from 'node:path';
import type { Command } from 'commander';
import { readMeasurements } from '../../catalogue/bug-records.ts';
import { readPolicy, type PolicyFlags } from '../../catalogue/policy.ts';
import { addToGitHubSummary } from '../../output/output-folder.ts';
import { writeWhole } from '../../output/own-files.ts';
import { checkSummaryFiles } from '../../output/summary-files.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { readCandidates } from '../../runner/candidates.ts';
import * as flags from '../flags.ts';
import { policyOptions, strictOption } from '../gate-flags.ts';
import { markOutdated, matrixColumns, storedResults, type MatrixOptions } from './columns.ts';
import { withMeasured } from './measured.ts';
import { matrixExitCode, matrixOf } from './table.ts';
import { matrixMarkdown, matrixText } from './text.ts';

export function addMatrix(program: Command): void {
  const description =
    'print checks by candidates, each [NAME=] a release, a node image, or a folder of programs or of results';
  const command = flags
    .subcommand(
      program,
      'matrix <candidate...>',
      description,
      'relapse matrix 1.34 ours=server/bin monday=nightly/results',
    )
    .option('--filter <filter...>', 'only the checks that match one of these: part of an id, a bug or a component')
    .option('--slow', 'add the checks that take minutes')
    .option(
      '--out <folder>',
      'where matrix.md, matrix.json and a folder for each release go',
      join(flags.defaultOut, 'matrix'),
    )
    .option('--measurements <file>', 'add what each release showed of each bug to this file')
    .option('--collect', "run nothing: use the results that are already in each release's folder");
  flags
    .withOptions(
      command,
      policyOptions,
      strictOption,
      flags.excludeOption,
      flags.paceOptions,
      flags.imageOptions,
      flags.kindOptions,
      flags.configOption,
    )
    .action(flags.invoking(run));
}

async function run(invocation: Invocation, options: MatrixOptions & PolicyFlags, args: string[]): Promise<void> {
  const { out } = options;
  const candidates = await readCandidates(args, options.collect ? out : undefined);
  const files = join(out, 'matrix.{md,json}');
  const hasEarlier = await checkSummaryFiles(out, ['matrix.json', 'matrix.md']);
  const measured = options.measurements ? await readMeasurements(options.measurements) : {};
  const gate = await readPolicy(options.config, options, await storedResults(candidates, options));
  const began = new Date();
  const columns = await matrixColumns(invocation, candidates, options, gate);
  const markdown = matrixMarkdown(columns, gate);
  invocation.progress.say(`\n${matrixText(columns, gate)}\n`);
  if (hasEarlier && columns.every(({ results }) => !results)) {
    invocation.progress.say(`No release gave results, so ${files} are still those of an earlier run.`);
  } else {
    const tried = columns.filter((_, index) => !options.collect && !candidates[index]?.stored);
    await markOutdated(out, tried, began);
    writeWhole(join(out, 'matrix.json'), JSON.stringify(matrixOf(columns), undefined, 2));
    writeWhole(join(out, 'matrix.md'), markdown);
    invocation.progress.say(`As Markdown and JSON: ${files}`);
  }
  if (options.measurements) {
    const releases = withMeasured(measured, columns);
    writeWhole(options.measurements, `${JSON.stringify({ schemaVersion: 1, releases }, undefined, 2)}\n`);
  }
  await addToGitHubSummary(markdown);
  process.exitCode = matrixExitCode(columns, gate);
}
