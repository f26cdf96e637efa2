import { Option, type Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { findChecks } from '../../catalogue/catalogue.ts';
import { readPolicy } from '../../catalogue/policy.ts';
import { selectSummaries, withoutExcluded } from '../../catalogue/selection.ts';
import type { CheckSummary } from '../../catalogue/summaries.ts';
import { addToGitHubSummary } from '../../output/output-folder.ts';
import { readResults } from '../../output/results-file.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { summaryMarkdown } from '../../report/markdown.ts';
import { summaryText } from '../../report/terminal.ts';
import { exitCodeOf, type Gate } from '../../results/gate.ts';
import type { Results } from '../../results/schema.ts';
import { parseShard, shardOf } from '../../results/shards.ts';
import type { RunOptions } from '../../runner/options.ts';
import { backTo, notPassed, retryOf } from '../../runner/retry.ts';
import { runChecks } from '../../runner/run.ts';
import * as flags from '../flags.ts';
import { baselineOption, policyOptions, readBaseline, strictOption, type GateFlags } from '../gate-flags.ts';

export function addRun(program: Command): void {
  const description =
    "run all the quick checks, or those that match a filter: part of an id, a bug's number or a component";
  const command = flags.subcommand(program, 'run [filter...]', description, 'relapse run selinux --kubernetes 1.33.4');
  flags
    .withOptions(command, flags.buildOptions, flags.existingClusterOptions, flags.consentOptions)
    .option('--slow', 'add the checks that take minutes')
    .addOption(new Option('--failed', 'run only what did not pass in the results that are in --out').conflicts('shard'))
    .option('--out <folder>', 'where results.json, the reports and evidence/ go', flags.defaultOut)
    .option('--keep', 'keep the kind cluster for later runs')
    .option('--repeat <count>', 'run this many rounds, and report any verdict that varies', flags.wholeNumber)
    .option('--shard <i/n>', 'run one of n parts of about equal duration', parseShard);
  flags
    .withOptions(
      command,
      policyOptions,
      strictOption,
      baselineOption,
      flags.excludeOption,
      flags.paceOptions,
      flags.imageOptions,
      flags.kindOptions,
      flags.configOption,
    )
    .action(flags.invoking(run));
}

async function run(invocation: Invocation, options: RunOptions & GateFlags, filters: string[]): Promise<void> {
  const { out, config, shard } = options;
  const gate: Gate = { ...(await readPolicy(config, options)), baseline: await readBaseline(options.baseline, out) };
  let results: Results;
  if (options.failed) {
    results = await runAgain(invocation, filters, options, gate);
  } else {
    const { checks, excluded } = await choose(filters, options);
    const share = shard && shardOf(checks, shard);
    gate.elsewhere = share && checks.filter((check) => !share.includes(check)).map(({ id }) => id);
    results = await runChecks(invocation, options, { checks, excluded, gate });
  }
  invocation.progress.say(`\n${summaryText(results, out, gate)}`);
  await addToGitHubSummary(summaryMarkdown(results, gate));
  process.exitCode = exitCodeOf(results, gate);
}

/** `among` narrows the catalogue to these ids, slow or not. */
async function choose(
  filters: string[],
  { config, exclude = [], slow = false }: RunOptions,
  among?: string[],
): Promise<{ checks: CheckSummary[]; excluded: string[] }> {
  const catalogue = findChecks(config);
  const files = catalogue.filter(({ id }) => among?.includes(id) ?? true);
  if (among && files.length === 0) {
    throw new InputError(
      `There is no check "${among[0]}" to run again. If it is your own, name its config with --config.`,
    );
  }
  const selected = await selectSummaries(files, filters, slow || among !== undefined);
  return withoutExcluded(selected, [...config.exclude, ...exclude], catalogue);
}

async function runAgain(invocation: Invocation, filters: string[], given: RunOptions, gate: Gate): Promise<Results> {
  const { out } = given;
  const earlier = await readResults(out);
  if (earlier.shard && earlier.ended !== 'finished') {
    throw new InputError(
      `${out} holds a shard that did not finish, and does not say which checks it lacks. Run that shard again.`,
    );
  }
  const wanted = notPassed(earlier);
  if (wanted.length === 0) throw new InputError(`Every check in ${out} passed, so --failed has nothing to run.`);
  const options = await backTo(earlier.cluster, given);
  const { checks } = await choose(filters, options, wanted);
  const retry = retryOf(
    earlier,
    checks.map(({ id }) => id),
    gate,
  );
  const results = await runChecks(invocation, options, { checks, excluded: earlier.excluded, gate, retry });
  const { ids } = retry.outstanding;
  if (ids.length > 0)
    invocation.progress.say(`\nNot run again, and kept in ${out} for a later --failed: ${ids.join(', ')}`);
  return results;
}
