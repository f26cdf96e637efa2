import type { Command } from 'commander';
import { findBugs } from '../../catalogue/catalogue.ts';
import { loadConfig } from '../../catalogue/config.ts';
import { releaseNamed } from '../../provision/releases.ts';
import { adviceText } from '../../report/bug-text.ts';
import { advise } from '../../results/advice.ts';
import { upstreamRelease } from '../../results/releases.ts';
import { configOption, subcommand, withOptions } from '../options.ts';

export function addAdvise(program: Command): void {
  const description = 'say which bugs an upgrade fixes, brings and leaves; needs no cluster';
  const command = subcommand(program, 'advise <from> <to>', description, 'relapse advise 1.32.2 1.34.3');
  withOptions(command.option('--json', 'print fixed, introduced and remaining as JSON'), configOption).action(run);
}

async function run(from: string, to: string, options: { config?: string; json?: boolean }): Promise<void> {
  const release = (name: string): string => releaseNamed(upstreamRelease(name) ?? name).version;
  const { bugs, measurements } = await findBugs(await loadConfig(options.config));
  const advice = advise(bugs, measurements, release(from), release(to));
  console.log(options.json ? JSON.stringify(advice, undefined, 2) : adviceText(advice));
}
