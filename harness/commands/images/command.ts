import { Option, type Command } from 'commander';
import { suiteVersion } from '../../base/suite-version.ts';
import { askedEngine, ensureEngine } from '../../provision/engine/choice.ts';
import { ImageSource } from '../../provision/images/image-source.ts';
import { buildRunnerImage } from '../../provision/images/runner/runner-image.ts';
import type { Invocation } from '../../provision/invocation.ts';
import { columns } from '../../report/terminal-text.ts';
import type { RunOptions } from '../../runner/options.ts';
import { imagesOf } from '../../runner/targets.ts';
import * as flags from '../flags.ts';

type Given = flags.Given & { json?: boolean; runner?: string };

export function addImages(program: Command): void {
  const description = 'list every image that a run uses, for mirroring; an existing cluster needs all but kind-node';
  const runner = new Option('--runner [tag]', 'instead, build the image that runs the suite in a pod')
    .preset(`localhost/kube-relapse/runner:${suiteVersion}`)
    .argParser(flags.notEmpty)
    .conflicts(['json', 'kubernetes']);
  const command = flags
    .subcommand(program, 'images', description, 'relapse images --registry mirror.example.com')
    .option('--json', 'print an object of references by name')
    .addOption(runner);
  flags
    .withOptions(command, flags.releaseOption, flags.imageOptions, flags.kindOptions, flags.configOption)
    .action((given: Given) => (given.runner ? flags.invoking(buildRunner).call(command) : list(given)));
}

async function list(given: Given): Promise<void> {
  const options = await flags.withConfig(given);
  const table = await imagesOf(options);
  console.log(options.json ? JSON.stringify(table, undefined, 2) : columns(Object.entries(table)).join('\n'));
}

async function buildRunner(invocation: Invocation, options: RunOptions & { runner: string }): Promise<void> {
  const tag = options.runner;
  const engine = await ensureEngine(invocation, askedEngine(options.engine));
  const source = new ImageSource(invocation, engine, options.imageSource ?? 'auto');
  await buildRunnerImage(source, options, tag);
  invocation.progress.say(
    `Built ${tag}. Push it to a registry that the cluster's nodes reach, or carry it there as a file:\n` +
      `  ${engine.name} save --output runner.tar ${tag}`,
  );
}
