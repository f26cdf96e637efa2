import type { Command } from 'commander';
import { columns } from '../../report/terminal-text.ts';
import { imagesOf } from '../../runner/targets.ts';
import * as flags from '../flags.ts';

export function addImages(program: Command): void {
  const description = 'list every image that a run uses, for mirroring; an existing cluster needs all but kind-node';
  const command = flags.subcommand(program, 'images', description, 'relapse images --registry mirror.example.com');
  command.option('--json', 'print an object of references by name');
  flags.withOptions(command, flags.releaseOption, flags.imageOptions, flags.configOption).action(list);
}

async function list(given: flags.Given & { json?: boolean }): Promise<void> {
  const options = await flags.withConfig(given);
  const table = await imagesOf(options);
  console.log(options.json ? JSON.stringify(table, undefined, 2) : columns(Object.entries(table)).join('\n'));
}
