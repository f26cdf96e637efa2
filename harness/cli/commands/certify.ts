import { readdir } from 'node:fs/promises';
import { Option, type Command } from 'commander';
import { findChecks, loadChecks } from '../../catalogue/catalogue.ts';
import { declare } from '../../catalogue/declaration.ts';
import { certificationText } from '../../report/certification.ts';
import { summaryMarkdown } from '../../report/markdown.ts';
import { certify, requiredChecks, type Declaration } from '../../results/certification.ts';
import { InputError } from '../../results/errors.ts';
import { sealFolder } from '../../run/certificate-folder.ts';
import { runChecks, type RunOptions } from '../../run/conformance.ts';
import { addToGitHubSummary, clearOutputFolder, writeReports } from '../../run/output-folder.ts';
import * as flags from '../options.ts';

interface Options extends RunOptions, flags.CommonOptions {
  profile: Declaration['profile'];
  waivers?: string;
}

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
    .option('--waivers <file>', 'known bugs that this release may ship with')
    .allowExcessArguments();
  flags.withOptions(
    command,
    flags.releaseOption,
    flags.existingClusterOptions,
    flags.consentOptions,
    flags.paceOptions,
  );
  flags.withOptions(command, flags.imageOptions, flags.kindOptions, flags.configOption).action(run);
}

function run(options: Options, { args }: Command): Promise<void> {
  if (args.length > 0) throw new InputError(`certify runs its whole scope, so it refuses the filter "${args[0]}".`);
  return flags.invoke(options, async (invocation) => {
    const { out } = options;
    const catalogue = await loadChecks(findChecks(invocation.config));
    const declaration = await declare(catalogue, invocation.config, options);
    const required = requiredChecks(declaration);
    await clearOutputFolder(out);
    const [stranger] = await readdir(out);
    if (stranger) throw new InputError(`${out} holds "${stranger}", which would be sealed in. Name an empty folder.`);

    const results = await runChecks(
      invocation,
      catalogue.filter(({ id }) => required.includes(id)),
      options,
    );
    const certification = certify(results, declaration);
    await writeReports(out, results, { certification, strict: certification.result !== 'certified' });
    await sealFolder(out, certification);
    await addToGitHubSummary(summaryMarkdown(results, certification));
    for (const leftover of results.leftovers) invocation.progress.say(`Left over: ${leftover}`);
    invocation.progress.say(
      `\n${certificationText(certification)}\n\nThe certification is in ${out}; check it with: relapse verify ${out}`,
    );
    process.exitCode = certification.result === 'certified' ? 0 : 1;
  });
}
