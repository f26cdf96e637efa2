import { join } from 'node:path';
import type { Command } from 'commander';
import { findChecks } from '../../catalogue/catalogue.ts';
import { selectSummaries } from '../../catalogue/selection.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { columns, inline, paragraphs } from '../../report/terminal-text.ts';
import { readCandidates } from '../../runner/candidates.ts';
import type { RunOptions } from '../../runner/options.ts';
import * as flags from '../flags.ts';
import { bisect } from './bisect.ts';
import type { Boundary } from './search.ts';

export function addBisect(program: Command): void {
  const description = 'find the first of a row of releases or builds, oldest first, on which a check turns red';
  const command = flags
    .subcommand(program, 'bisect <filter> <candidate...>', description, 'relapse bisect 132144 1.30 1.31 1.32.2 1.32.3')
    .option('--out <folder>', 'where a folder for each candidate that is tried goes', join(flags.defaultOut, 'bisect'));
  flags
    .withOptions(command, flags.paceOptions, flags.imageOptions, flags.kindOptions, flags.configOption)
    .action(flags.invoking(run));
}

async function run(invocation: Invocation, options: RunOptions, [filter = '', ...args]: string[]): Promise<void> {
  const checks = await selectSummaries(findChecks(options.config), [filter]);
  const candidates = await readCandidates(args);
  const { boundary, trials } = await bisect(invocation, checks, candidates, options);
  const rows = candidates.map((one) =>
    [one.name, trials.get(one)?.colour ?? 'not tried', trials.get(one)?.why ?? ''].map(inline),
  );
  const unjudged = candidates
    .slice(0, boundary.firstRed)
    .filter(
      (one, index) =>
        trials.get(one)?.colour === 'unknown' &&
        (boundary.firstRed === undefined || index > (boundary.lastGreen ?? -1)),
    );
  const names = candidates.map(({ name }) => name);
  const doubt =
    unjudged.length > 0
      ? ` It could not be judged on ${unjudged.map(({ name }) => name).join(', ')}, where it may have turned.`
      : '';
  invocation.progress.say(`\n${paragraphs(columns(rows), [inline(outcomeOf(boundary, names) + doubt)])}`);
  const turned = boundary.firstRed !== undefined && boundary.lastGreen !== undefined;
  process.exitCode = doubt ? 3 : Number(!turned);
}

function outcomeOf({ lastGreen, firstRed }: Boundary, names: string[]): string {
  if (firstRed === undefined) return 'It is red on none of them.';
  if (lastGreen === undefined) return `It is red already on ${names[firstRed]}. Start the row earlier.`;
  return `It turns red on ${names[firstRed]}, and is green on ${names[lastGreen]}.`;
}
