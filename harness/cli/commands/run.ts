import { Option, type Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { findChecks } from '../../catalogue/catalogue.ts';
import { selectToRun, withoutExcluded } from '../../catalogue/selection.ts';
import { summaryMarkdown } from '../../report/markdown.ts';
import { summaryText } from '../../report/terminal.ts';
import { exitCodeOf } from '../../results/gate.ts';
import { parseShard } from '../../results/shards.ts';
import { runChecks } from '../../run/conformance.ts';
import { notPassed, outstandingIn } from '../../run/failed.ts';
import { addToGitHubSummary } from '../../run/output-folder.ts';
import { readResults } from '../../run/results-file.ts';
import { namedBuild } from '../../run/targets.ts';
import * as flags from '../options.ts';

export function addRun(program: Command): void {
  const description =
    "run all the quick checks, or those that match a filter: part of an id, a bug's number or a component";
  const command = flags.subcommand(program, 'run [filter...]', description, 'relapse run selinux --kubernetes 1.33.4');
  flags
    .withOptions(command, flags.buildOptions, flags.existingClusterOptions, flags.consentOptions)
    .option('--slow', 'add the checks that take minutes')
    .addOption(new Option('--failed', 'run only what did not pass in the results that are in --out').conflicts('shard'))
    .option('--strict', 'exit 1 on a known bug too')
    .option('--baseline <file>', 'earlier results; only what is newly broken exits 1')
    .option('--out <folder>', 'where results.json, junit.xml, report.html and evidence/ go', flags.defaultOut)
    .option('--keep', 'keep the kind cluster for later runs')
    .option('--repeat <count>', 'run this many rounds, and report any verdict that varies', flags.wholeNumber)
    .option('--shard <i/n>', 'run one of n parts of about equal duration', parseShard);
  flags
    .withOptions(
      command,
      flags.excludeOption,
      flags.paceOptions,
      flags.imageOptions,
      flags.kindOptions,
      flags.configOption,
    )
    .action(run);
}

function run(filters: string[], given: Omit<flags.Given, 'baseline'> & { baseline?: string }): Promise<void> {
  return flags.invoke(given, async (invocation, named) => {
    const options = {
      ...named,
      baseline: named.baseline === undefined ? undefined : await readResults(named.baseline),
    };
    const { out, config, exclude = [] } = options;
    const earlier = options.failed ? await readResults(out) : undefined;
    if (earlier?.cluster.digests && !(await namedBuild(options)) && !options.kubeconfig && !options.context) {
      throw new InputError(
        `${out} holds results from your build ${earlier.cluster.nodeImage}. Name it again, with --node-image or --kubernetes-binaries.`,
      );
    }
    const wanted = earlier && notPassed(earlier);
    if (wanted?.length === 0) throw new InputError(`Every check in ${out} passed, so --failed has nothing to run.`);
    const catalogue = findChecks(config);
    const files = catalogue.filter(({ id }) => wanted?.includes(id) ?? true);
    const selected = await selectToRun(files, filters, options.slow === true || options.failed === true);
    const { checks, excluded } = await withoutExcluded(selected, [...config.exclude, ...exclude], catalogue);
    const others = files.map(({ id }) => id).filter((id) => !checks.some((check) => check.id === id));
    const results = await runChecks(
      invocation,
      checks,
      { ...options, excluded },
      earlier && outstandingIn(earlier, others),
    );
    if (earlier && others.length > 0) {
      invocation.progress.say(`\nNot run again, and kept in ${out} for a later --failed: ${others.join(', ')}`);
    }
    invocation.progress.say(`\n${summaryText(results, out, options)}`);
    await addToGitHubSummary(summaryMarkdown(results, undefined, options));
    process.exitCode = exitCodeOf(results, options);
  });
}
