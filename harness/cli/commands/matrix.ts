import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import semver from 'semver';
import { findChecks } from '../../catalogue/catalogue.ts';
import { selectChecks } from '../../catalogue/selection.ts';
import { releaseNamed } from '../../cluster/releases.ts';
import { matrixMarkdown, matrixText } from '../../report/matrix.ts';
import { InputError, messageOf } from '../../results/errors.ts';
import { matrixExitCode, matrixOf, type MatrixColumn } from '../../results/matrix.ts';
import type { Results } from '../../results/schema.ts';
import type { Invocation } from '../../run/batch.ts';
import { runChecks, type RunOptions } from '../../run/conformance.ts';
import { addToGitHubSummary } from '../../run/output-folder.ts';
import { readResults } from '../../run/results-file.ts';
import * as flags from '../options.ts';

interface Options extends RunOptions, flags.CommonOptions {
  filter?: string[];
  slow?: boolean;
  collect?: boolean;
}

export function addMatrix(program: Command): void {
  const description = 'run the checks on each release, and print checks by releases';
  const command = flags
    .subcommand(program, 'matrix <version...>', description, 'relapse matrix 1.29.4 1.32.2 1.34.3')
    .option('--filter <filter...>', 'only the checks whose id contains one of these')
    .option('--slow', 'add the checks that take minutes')
    .option('--strict', 'exit 1 on a known bug too')
    .option(
      '--out <folder>',
      'where matrix.md, matrix.json and a folder for each release go',
      join(flags.defaultOut, 'matrix'),
    )
    .option('--collect', "run nothing: use the results that are already in each release's folder");
  flags.withOptions(command, flags.paceOptions, flags.imageOptions, flags.kindOptions, flags.configOption).action(run);
}

function run(versions: string[], options: Options): Promise<void> {
  return flags.invoke(options, async (invocation) => {
    const releases = [...new Set(versions.map((version) => releaseNamed(version).version))];
    const resultsOn = await sourceOfResults(invocation, options);
    const columns: MatrixColumn[] = [];
    for (const release of releases) {
      try {
        invocation.signal.throwIfAborted();
        columns.push({ release, results: await resultsOn(release, join(options.out, release)) });
      } catch (error) {
        invocation.progress.say(`${release}: ${messageOf(error)}`);
        columns.push({ release, problem: messageOf(error) });
      }
    }
    const matrix = matrixOf(columns);
    const markdown = matrixMarkdown(matrix);
    await mkdir(options.out, { recursive: true });
    await writeFile(join(options.out, 'matrix.json'), JSON.stringify(matrix, undefined, 2));
    await writeFile(join(options.out, 'matrix.md'), markdown);
    await addToGitHubSummary(markdown);
    invocation.progress.say(
      `\n${matrixText(matrix)}\n\nAs Markdown and JSON: ${join(options.out, 'matrix.{md,json}')}`,
    );
    process.exitCode = matrixExitCode(columns, { strict: options.strict === true });
  });
}

async function sourceOfResults(
  invocation: Invocation,
  options: Options,
): Promise<(release: string, folder: string) => Promise<Results>> {
  if (options.collect) return collect;
  const checks = await selectChecks(findChecks(invocation.config), options.filter ?? [], options.slow === true);
  return (kubernetes, out) => runChecks(invocation, checks, { ...options, kubernetes, out });
}

async function collect(release: string, folder: string): Promise<Results> {
  const results = await readResults(folder);
  const { version } = results.cluster;
  if (semver.coerce(version)?.version !== release) throw new InputError(`${folder} holds results from ${version}.`);
  return results;
}
