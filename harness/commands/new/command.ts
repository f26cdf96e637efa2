import { relative } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { loadConfig } from '../../catalogue/config.ts';
import { configOption, subcommand, withOptions, type Given } from '../flags.ts';
import { scaffold } from './scaffold.ts';

type NewOptions = Given<object> & { operator?: string[]; kind?: string };

export function addNew(program: Command): void {
  const description = 'write a check and a fixture that run as they are, or describe an operator';
  const examples = 'relapse new widgets/deleted-pod-goes\n  relapse new --operator deploy/operator.yaml';
  const command = subcommand(program, 'new [area/rule]', description, examples)
    .option('--operator <file...>', "write the config's entry for the operator in these manifests, and a sample")
    .option('--kind <kind>', 'with --operator, the kind of the sample');
  withOptions(command, configOption).action(write);
}

async function write(id: string | undefined, { operator, kind, config }: NewOptions): Promise<void> {
  if (operator) {
    const { scaffoldOperator } = await import('./operator.ts');
    const request = { files: operator, name: id, kind, configFlag: config ? ` --config ${config}` : '' };
    return console.log((await scaffoldOperator(request, await loadConfig(config))).join('\n'));
  }
  if (kind !== undefined) throw new InputError('--kind goes with --operator FILE.');
  if (id === undefined)
    throw new InputError('Say what to write: relapse new AREA/RULE, or relapse new --operator FILE.');
  for (const file of await scaffold(id, await loadConfig(config))) console.log(`Wrote ${relative('.', file)}`);
  console.log(`Next: npx relapse cluster up, npx relapse run ${id}, npx relapse prove ${id}`);
}
