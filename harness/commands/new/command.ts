import { relative } from 'node:path';
import type { Command } from 'commander';
import { loadConfig } from '../../catalogue/config.ts';
import { configOption, subcommand, withOptions, type Given } from '../flags.ts';
import { scaffold } from './scaffold.ts';

export function addNew(program: Command): void {
  const description = 'write a check and a fixture that run as they are';
  const command = subcommand(program, 'new <area/rule>', description, 'relapse new widgets/deleted-pod-goes');
  withOptions(command, configOption).action(async (id: string, options: Given<object>) => {
    for (const file of await scaffold(id, await loadConfig(options.config)))
      console.log(`Wrote ${relative('.', file)}`);
    console.log(`Next: npx relapse cluster up, npx relapse run ${id}, npx relapse prove ${id}`);
  });
}
