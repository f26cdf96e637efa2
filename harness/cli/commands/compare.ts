import type { Command } from 'commander';
import { comparisonText } from '../../report/comparison.ts';
import { findingsOf } from '../../report/findings.ts';
import { compare } from '../../results/comparison.ts';
import { exitCodeOf } from '../../results/gate.ts';
import { readResults } from '../../run/results-file.ts';
import { subcommand } from '../options.ts';

export function addCompare(program: Command): void {
  const description = 'say what an upgrade fixes, what it brings, and what could not be compared; exit 1 on a new bug';
  subcommand(program, 'compare <before> <after>', description, 'relapse compare old/results.json new/results.json')
    .option('--json', 'print the comparison as JSON')
    .action(async (before: string, after: string, options: { json?: boolean }) => {
      const [baseline, results] = [await readResults(before), await readResults(after)];
      const comparison = compare(baseline, results);
      console.log(options.json ? JSON.stringify(comparison, undefined, 2) : comparisonText(comparison));
      process.exitCode = exitCodeOf(results, { baseline });
      if (process.exitCode === 3 && !options.json) {
        console.log(`${after} cannot clear a release. ${findingsOf(results, { baseline }).headline.text}`);
      }
    });
}
