import { Option, type Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { certificationText } from '../../certification/terminal.ts';
import { addToGitHubSummary } from '../../output/output-folder.ts';
import { summaryMarkdown } from '../../report/markdown.ts';
import { exitCodeOf, exitCodes } from '../../results/gate.ts';
import * as flags from '../flags.ts';
import { policyOptions } from '../gate-flags.ts';
import { certifyCluster, type CertifyOptions } from './certify.ts';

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
  flags.withOptions(command, flags.imageOptions, flags.kindOptions, flags.configOption).action(run);
}

function run(given: flags.Given<CertifyOptions>, { args }: Command): Promise<void> {
  if (args.length > 0) throw new InputError(`certify runs its whole scope, so it refuses the filter "${args[0]}".`);
  return flags.invoke(given, async (invocation, options) => {
    const { out } = options;
    const { results, certification, gate } = await certifyCluster(invocation, options);
    await addToGitHubSummary(summaryMarkdown(results, certification, gate));
    for (const leftover of results.leftovers) invocation.progress.say(`Left over: ${leftover}`);
    invocation.progress.say(
      `\n${certificationText(certification)}\n\nThe certification is in ${out}; check it with: relapse verify ${out}`,
    );
    // Short of a failure, a cluster that needs cleaning is what a pipeline has to hear of first.
    const needsCleaning = results.leftovers.length > 0 && !results.checks.some(({ verdict }) => verdict === 'fail');
    process.exitCode = needsCleaning ? exitCodes['in-doubt'] : exitCodeOf(results, gate);
  });
}
