import { Option, type Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { findChecks } from '../../catalogue/catalogue.ts';
import { selectChecks } from '../../catalogue/selection.ts';
import { summaryMarkdown } from '../../report/markdown.ts';
import { summaryText } from '../../report/terminal.ts';
import { parseShard } from '../../results/shards.ts';
import { exitCodeOf } from '../../results/verdicts.ts';
import { runChecks } from '../../run/conformance.ts';
import { notPassed, outstandingIn } from '../../run/failed.ts';
import { addToGitHubSummary } from '../../run/output-folder.ts';
import { readResults } from '../../run/results-file.ts';
import { namedBuild } from '../../run/targets.ts';
import * as flags from '../options.ts';

export function addRun(program: Command): void {
  const description = 'run the checks whose id contains a filter, or all the quick ones';
  const command = flags.subcommand(program, 'run [filter...]', description, 'relapse run selinux --kubernetes 1.33.4');
  flags
    .withOptions(command, flags.buildOptions, flags.existingClusterOptions, flags.consentOptions)
    .option('--slow', 'add the checks that take minutes')
    .addOption(new Option('--failed', 'run only what did not pass in the results that are in --out').conflicts('shard'))
    .option('--strict', 'exit 1 on a known bug too')
    .option('--out <folder>', 'where results.json, junit.xml, report.html and evidence/ go', flags.defaultOut)
    .option('--keep', 'keep the kind cluster for later runs')
    .option('--repeat <count>', 'run this many rounds, and report any verdict that varies', flags.wholeNumber)
    .option('--shard <i/n>', 'run one of n parts of about equal duration', parseShard);
  flags.withOptions(command, flags.paceOptions, flags.imageOptions, flags.kindOptions, flags.configOption).action(run);
}

function run(filters: string[], given: flags.Given): Promise<void> {
  return flags.invoke(given, async (invocation, options) => {
    const { out } = options;
    const earlier = options.failed ? await readResults(out) : undefined;
    if (earlier?.cluster.digests && !(await namedBuild(options)) && !options.kubeconfig && !options.context) {
      throw new InputError(
        `${out} holds results from your build ${earlier.cluster.nodeImage}. Name it again, with --node-image or --kubernetes-binaries.`,
      );
    }
    const wanted = earlier && notPassed(earlier);
    if (wanted?.length === 0) throw new InputError(`Every check in ${out} passed, so --failed has nothing to run.`);
    const files = findChecks(options.config).filter(({ id }) => wanted?.includes(id) ?? true);
    const checks = await selectChecks(files, filters, options.slow === true || options.failed === true);
    const others = files.map(({ id }) => id).filter((id) => !checks.some((check) => check.id === id));
    const results = await runChecks(invocation, checks, options, earlier && outstandingIn(earlier, others));
    if (earlier && others.length > 0) {
      invocation.progress.say(`\nNot run again, and kept in ${out} for a later --failed: ${others.join(', ')}`);
    }
    invocation.progress.say(`\n${summaryText(results, out)}`);
    await addToGitHubSummary(summaryMarkdown(results));
    process.exitCode = exitCodeOf(results, { strict: options.strict === true });
  });
}
