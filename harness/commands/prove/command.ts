import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { findChecks, loadChecks } from '../../catalogue/catalogue.ts';
import { selectChecks } from '../../catalogue/selection.ts';
import type { LoadedCheck } from '../../check/check.ts';
import { writeWhole } from '../../output/own-files.ts';
import { checkSummaryFiles } from '../../output/summary-files.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { indented, inline, paragraphs, titled } from '../../report/terminal-text.ts';
import * as flags from '../flags.ts';
import { groundsOf, homeOf, type Grounds } from './grounds.ts';
import { prove, type ProveOptions } from './prove.ts';
import { isProven, proofLevels, type CheckProof, type Proof } from './rules.ts';
import { provableOn, sampleOf } from './sample.ts';

export function addProve(program: Command): void {
  const description = 'show that each check goes red on its bug, and green without it';
  const command = flags.subcommand(program, 'prove [filter...]', description, 'relapse prove compliance');
  command
    .addOption(
      new Option('--level <level...>', 'try only proofs at these levels').choices(proofLevels).default(proofLevels),
    )
    .addOption(
      new Option(
        '--on <release...>',
        'use only these releases, or builds as RELEASE=BUILD, and leave out the checks that need another',
      ).conflicts('kubernetes'),
    )
    .option('--sample <count>', 'prove only so many checks, drawn by lot', flags.wholeNumber)
    .option('--seed <text>', 'draw the same sample as an earlier run did (default: a new one)')
    .option('--slow', 'add the checks that take minutes')
    .option('--out <folder>', 'where proof.json and the evidence go', join(flags.defaultOut, 'proof'));
  flags.withOptions(command, flags.buildOptions, flags.paceOptions, flags.imageOptions, flags.kindOptions);
  flags.withOptions(command, flags.configOption).action(flags.invoking(run));
}

async function run(invocation: Invocation, options: ProveOptions, filters: string[]): Promise<void> {
  const grounds = await groundsOf(options);
  const files = findChecks(options.config);
  const matching = await selectChecks(files, filters, options.slow === true);
  const catalogue = await loadChecks(files);
  const atHand = provable(matching, catalogue, grounds, options);
  const leftOut = matching.filter((check) => !atHand.includes(check)).map(({ id }) => id);
  const selected = sampled(atHand, options, (line) => invocation.progress.say(line));
  await checkSummaryFiles(options.out, ['proof.json']);
  invocation.progress.say('Checks are now made to go red on purpose. The outcome comes at the end.');
  const all = await prove(invocation, selected, catalogue, grounds, options);
  // With some levels left out, a check whose proofs are all at the others is not at fault.
  const everyLevel = proofLevels.every((level) => options.level.includes(level));
  const checks = all.filter(({ proofs }) => everyLevel || proofs.length > 0);
  writeWhole(
    join(options.out, 'proof.json'),
    JSON.stringify({ schemaVersion: 1, checks, ...(leftOut.length > 0 && { leftOut }) }, undefined, 2),
  );
  invocation.progress.say(`\n${proofText(checks, leftOut, everyLevel)}`);
  process.exitCode = checks.length > 0 && checks.every(isProven) ? 0 : 1;
}

const otherGrounds =
  'Offer others with --on, a build as RELEASE=FOLDER; relapse explain names those on which a bug was seen.';

function provable(
  checks: LoadedCheck[],
  catalogue: LoadedCheck[],
  grounds: Grounds,
  { on, level }: ProveOptions,
): LoadedCheck[] {
  const releases = grounds.releases.map(({ name }) => name);
  const hosted = checks.filter((check) => homeOf(check, grounds));
  const some = level.includes('release') ? provableOn(releases, hosted, catalogue, on !== undefined) : hosted;
  if (some.length > 0) return some;
  throw new InputError(`None of these checks can be proven on ${releases.join(' and ')} alone. ${otherGrounds}`);
}

function sampled(checks: LoadedCheck[], { sample, seed }: ProveOptions, say: (line: string) => void): LoadedCheck[] {
  if (seed !== undefined && !sample) throw new InputError('--seed chooses a sample. Give its size with --sample.');
  if (!sample) return checks;
  seed ??= randomBytes(4).toString('hex');
  say(`A sample of ${Math.min(sample, checks.length)} of ${checks.length} checks; --seed ${seed} draws it again.`);
  return sampleOf(checks, sample, seed);
}

function proofText(checks: CheckProof[], leftOut: string[], everyLevel: boolean): string {
  const line = ({ level, how, problem }: Proof): string =>
    inline(`${level}: ${how}${problem ? `: NO PROOF, ${problem}` : ''}`);
  const listed = (some: CheckProof[]): string[] =>
    some.flatMap(({ id, proofs }) => [
      id,
      ...indented(proofs.length > 0 ? proofs.map(line) : ['it declares no proof']),
    ]);
  const proven = checks.filter(isProven);
  const strongest = proven.map(({ proofs }) =>
    proofLevels.find((level) => proofs.some((proof) => proof.level === level && !proof.twin)),
  );
  const counts = proofLevels.map((level) => `${strongest.filter((one) => one === level).length} by ${level}`);
  const twins = strongest.filter((level) => level === undefined).length;
  const asTwins = twins > 0 ? `, and ${twins} only as the green twin of another` : '';
  const neverRed = checks.flatMap(({ id, neverRed: names }) => names.map((name) => inline(`${id}: ${name}`)));
  return paragraphs(
    titled('Proven', listed(proven)),
    titled(`Left out, as they need another release. ${otherGrounds}`, leftOut),
    titled('Not proven', listed(checks.filter((check) => !isProven(check)))),
    titled('Judgements never seen red', everyLevel ? neverRed : []),
    [
      `${proven.length} of ${checks.length} checks proven: red ${counts.join(', ')} (each at its strongest level)${asTwins}${leftOut.length > 0 ? `; ${leftOut.length} left out` : ''}`,
    ],
  );
}
