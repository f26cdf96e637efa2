import { InvalidArgumentError, Option, type Command } from 'commander';
import { foldersOf } from '../catalogue/catalogue.ts';
import { loadConfig, type LoadedConfig } from '../catalogue/config.ts';
import { unloadedChecks } from '../catalogue/unloaded.ts';
import { engineNames } from '../provision/engine/engine.ts';
import { imageSources } from '../provision/images/image-source.ts';
import type { ImageTable } from '../provision/images/images.ts';
import type { Invocation } from '../provision/invocation.ts';
import { defaultRelease, releaseNamed } from '../provision/releases.ts';
import { Progress } from '../report/progress.ts';
import type { RunOptions } from '../runner/options.ts';
import { interruption } from './interruption.ts';
import { refuseFlagsKeptByNpm } from './npm-flags.ts';

/** Options as commander gives them, with the config still a file's name. */
export type Given<Options = RunOptions> = Omit<Options, 'config'> & { config?: string; install?: boolean };

export const defaultOut = 'relapse-results';

export function subcommand(parent: Command, usage: string, description: string, example: string): Command {
  return parent
    .command(usage)
    .description(description)
    .addHelpText('after', `\nExample:\n  ${example}`)
    .hook('preAction', refuseFlagsKeptByNpm);
}

export function configOption(command: Command): void {
  command.option('--config <file>', 'the config (default: relapse.config.ts, .yaml or .json, if there is one)');
}

export function releaseOption(command: Command): void {
  const option = new Option(
    '--kubernetes <version>',
    `the release for kind, such as 1.33.4, 1.36 or latest (default: ${defaultRelease})`,
  );
  command.addOption(
    option.argParser((text) => releaseNamed(text).version).conflicts(['kubeconfig', 'context', 'inCluster']),
  );
}

/** The release, or in its place a build of the user's own. */
export function buildOptions(command: Command): void {
  releaseOption(command);
  const rivals = ['kubernetes', 'kubeconfig', 'context', 'inCluster'];
  const image = new Option('--node-image <reference>', 'start kind on this node image');
  const binaries = new Option(
    '--kubernetes-binaries <folder>',
    'start kind on the kubeadm, kubelet and control plane in this folder',
  );
  const microshift = new Option(
    '--microshift-binaries <folder>',
    'start a two-node MicroShift from the programs in this folder',
  );
  command
    .addOption(image.argParser(notEmpty).conflicts(rivals))
    .addOption(binaries.argParser(notEmpty).conflicts([...rivals, 'nodeImage']))
    .addOption(microshift.argParser(notEmpty).conflicts([...rivals, 'nodeImage', 'kubernetesBinaries']));
}

export function imageOptions(command: Command): void {
  command
    .option('--image <name=reference>', 'replace one image; relapse images lists the names', addImage)
    .option('--registry <host[/path]>', 'take every image from this mirror');
}

export function kindOptions(command: Command): void {
  const source = new Option(
    '--image-source <source>',
    "where kind's images come from; offline builds them from packages",
  );
  command
    .addOption(
      new Option('--engine <engine>', 'what kind runs on (default: the one that answers)').choices(engineNames),
    )
    .addOption(source.choices(imageSources).default('auto').env('RELAPSE_IMAGE_SOURCE'))
    .option('--no-install', 'never install a Debian package; print the command instead');
}

export function existingClusterOptions(command: Command): void {
  command
    .option('--kubeconfig <file>', 'use an existing cluster, from this kubeconfig')
    .option('--context <name>', 'use an existing cluster, by this context')
    .addOption(
      new Option('--in-cluster', "use the cluster that this pod is in, as the pod's service account").conflicts([
        'kubeconfig',
        'context',
      ]),
    );
}

export function consentOptions(command: Command): void {
  command
    .option(
      '--allow-disruptive',
      "allow what disturbs others: changing a real operator's objects, real scans, extra Nodes, checks whose bug does harm",
    )
    .option('--reference-operators', 'allow installing our CRDs, reference operators, webhook and stub drivers');
}

export function excludeOption(command: Command): void {
  const description = 'leave out the checks that match, and say so; may be repeated';
  command.option('--exclude <filter>', description, (text: string, earlier: string[] | undefined) => [
    ...(earlier ?? []),
    notEmpty(text),
  ]);
}

export function paceOptions(command: Command): void {
  command
    .option(
      '--parallel <count>',
      'the most checks at once (default: as many as the cluster keeps up with)',
      wholeNumber,
    )
    .option('--no-second-attempt', 'do not try an inconclusive check again');
  timeoutScaleOption(command);
}

export function timeoutScaleOption(command: Command): void {
  const description = 'stretch the waits that set a scene or clean up; never a judged window';
  command.option('--timeout-scale <factor>', description, positiveNumber);
}

export function withOptions(command: Command, ...groups: ((command: Command) => void)[]): Command {
  for (const group of groups) group(command);
  return command;
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

/** An unset variable in a pipeline must not have the default release judged, or every check left out. */
export function notEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It cannot be empty.');
  return text;
}

function positiveNumber(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= 1000)) throw new InvalidArgumentError('It must be above 0, at most 1000.');
  return Number(text);
}

function addImage(text: string, earlier: ImageTable = {}): ImageTable {
  const [, name, reference] = /^([^=\s]+)=(\S+)$/.exec(text) ?? [];
  if (!name || !reference) throw new InvalidArgumentError('It must be NAME=REFERENCE, such as workload=busybox:1.37.');
  return { ...earlier, [name]: reference };
}

export async function withConfig<T extends { config?: string }>(
  given: T,
): Promise<Omit<T, 'config'> & { config: LoadedConfig }> {
  const config = await loadConfig(given.config);
  for (const line of unloadedChecks(foldersOf(config).map(({ suites }) => suites))) console.error(`relapse: ${line}`);
  return { ...given, config };
}

/** The action of a command that touches a cluster: it gets progress, orderly interruption and the config. */
export function invoking<Options extends { config: LoadedConfig }>(
  work: (invocation: Invocation, options: Options, args: string[]) => Promise<void>,
): (this: Command) => Promise<void> {
  return async function () {
    const given = this.opts<Given<object>>();
    const progress = new Progress();
    const signal = interruption.listen((line) => progress.say(line));
    try {
      await work(
        { progress, signal, install: given.install !== false },
        (await withConfig(given)) as Options,
        this.args,
      );
    } finally {
      progress.stop();
    }
  };
}
