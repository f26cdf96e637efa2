import type { Command } from 'commander';
import { findChecks } from '../../catalogue/catalogue.ts';
import { selectSummaries } from '../../catalogue/selection.ts';
import { oneLine } from '../../report/untrusted.ts';
import { configOption, subcommand, withConfig, withOptions, type Given } from '../flags.ts';

export function addList(program: Command): void {
  const command = subcommand(program, 'list [filter...]', 'list the checks; needs no cluster', 'relapse list jobs/');
  withOptions(command.option('--json', 'print an array of checks'), configOption).action(list);
}

async function list(filters: string[], options: Given<object> & { json?: boolean }): Promise<void> {
  const checks = await selectSummaries(findChecks((await withConfig(options)).config), filters);
  if (!options.json) {
    for (const { id, slow, rule } of checks) console.log(`${id}${slow ? ' (slow)' : ''}\n    ${oneLine(rule)}`);
    return;
  }
  const described = checks.map(({ file, fixturesFolder, suitesFolders, spare, ...summary }) => summary);
  console.log(JSON.stringify(described, undefined, 2));
}
