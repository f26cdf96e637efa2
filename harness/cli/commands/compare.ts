import type { Command } from 'commander';
import { comparisonText } from '../../report/comparison.ts';
import { compare } from '../../results/comparison.ts';
import { readResults } from '../../run/results-file.ts';
import { subcommand } from '../options.ts';

export function addCompare(program: Command): void {
  const description = 'say what an upgrade fixes, what it brings, and what could not be compared; exit 1 on a new bug';
  subcommand(program, 'compare <before> <after>', description, 'relapse compare old/results.json new/results.json')
    .option('--json', 'print the comparison as JSON')
    .action(async (before: string, after: string, options: { json?: boolean }) => {
      const comparison = compare(await readResults(before), await readResults(after));
      console.log(options.json ? JSON.stringify(comparison, undefined, 2) : comparisonText(comparison));
      process.exitCode = comparison.newBugs.length > 0 ? 1 : 0;
    });
}
