import { Option, type Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { findChecks } from '../../catalogue/catalogue.ts';
import type { PolicyFlags } from '../../catalogue/policy.ts';
import { summariseChecks } from '../../catalogue/summaries.ts';
import { coverOf } from '../../certification/cover.ts';
import { declare, fittedTo } from '../../certification/declaration.ts';
import { requireNoStranger, sealFolder, sealNames } from '../../certification/folder.ts';
import { certify, gateOf, policyOf, requiredChecks, type Declaration } from '../../certification/rules.ts';
import { certificationText } from '../../certification/terminal.ts';
import { addToGitHubSummary, writeReports } from '../../output/output-folder.ts';
import { claim } from '../../output/own-files.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { summaryMarkdown } from '../../report/markdown.ts';
import { exitCodeOf, exitCodes } from '../../results/gate.ts';
import { sayLeftovers } from '../../runner/lifecycle.ts';
import type { RunOptions } from '../../runner/options.ts';
import { runChecks } from '../../runner/run.ts';
import * as flags from '../flags.ts';
import { policyOptions } from '../gate-flags.ts';

type CertifyOptions = RunOptions & PolicyFlags & Pick<Declaration, 'profile'>;

export function addCertify(program: Command): void {
  const description = 'judge the declared scope, slow checks included, and write a folder that can be verified';
  const command = flags
    .subcommand(
      program,
      'certify',
      description,
      'relapse certify --context candidate --waivers waivers.yaml --out cert',
    )
    .requiredOption('--out <folder>', 'where the certification goes')
    .addOption(
      new Option('--profile <profile>', 'quick is a rehearsal, and at best partial')
        .choices(['full', 'quick'])
        .default('full'),
    )
    .allowExcessArguments();
  policyOptions(command);
  flags.withOptions(command, flags.buildOptions, flags.existingClusterOptions, flags.consentOptions, flags.paceOptions);
  flags.withOptions(command, flags.imageOptions, flags.kindOptions, flags.configOption).action(flags.invoking(run));
}

async function run(invocation: Invocation, options: CertifyOptions, args: string[]): Promise<void> {
  if (args.length > 0) throw new InputError(`certify runs its whole scope, so it refuses the filter "${args[0]}".`);
  const { progress } = invocation;
  const { out, config } = options;
  const catalogue = await summariseChecks(findChecks(config));
  const declared = await declare(catalogue, config, options);
  const required = requiredChecks(declared);
  await requireNoStranger(out);
  if (config.exclude.length > 0) progress.say("The config's exclude is ignored: certify runs its whole scope.");

  const checks = catalogue.filter(({ id }) => required.includes(id));
  const results = await runChecks(invocation, options, { checks, gate: policyOf(declared) });

  const declaration = fittedTo(results.cluster, declared);
  const certification = certify(results, declaration);
  const [gate, cover] = [gateOf(results, declaration), coverOf(certification)];
  await writeReports(out, results, gate, cover);
  claim(out, sealNames);
  await sealFolder(out, certification);
  await addToGitHubSummary(summaryMarkdown(results, gate, cover));
  sayLeftovers(invocation, results.leftovers);
  progress.say(
    `\n${certificationText(certification)}\n\nThe certification is in ${out}; check it with: relapse verify ${out}`,
  );
  // Short of a failure, a cluster that needs cleaning is what a pipeline has to hear of first.
  const needsCleaning = results.leftovers.length > 0 && !results.checks.some(({ verdict }) => verdict === 'fail');
  process.exitCode = needsCleaning ? exitCodes['in-doubt'] : exitCodeOf(results, gate);
}
