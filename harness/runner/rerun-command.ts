import { relative } from 'node:path';
import type { Check } from '../check/check.ts';
import { shellWords } from '../sandbox/kubectl.ts';
import type { RunOptions } from './options.ts';

const flag = (name: string, value: string | undefined): string[] => (value ? [name, value] : []);

/** A command for the cluster that these options name, if they name one. The runner image has `relapse`, and may lack npx. */
export function commandOn({ kubeconfig, context, inCluster }: RunOptions, ...words: string[]): string[] {
  if (inCluster) return ['relapse', ...words, '--in-cluster'];
  return ['npx', 'relapse', ...words, ...flag('--kubeconfig', kubeconfig), ...flag('--context', context)];
}

/** The command that runs one check again where it has just run. */
export function rerunCommand(check: Pick<Check, 'id' | 'slow'>, options: RunOptions): string {
  const config = options.config.file && relative('.', options.config.file);
  return shellWords([
    ...commandOn(options, 'run', check.id),
    ...(check.slow ? ['--slow'] : []),
    ...flag('--config', config?.startsWith('relapse.config.') ? undefined : config),
    ...flag('--kubernetes', options.kubernetes),
    ...flag('--node-image', options.nodeImage),
    ...flag('--kubernetes-binaries', options.kubernetesBinaries),
    ...flag('--microshift-binaries', options.microshiftBinaries),
    ...flag('--engine', options.engine),
    ...flag('--registry', options.registry),
    ...Object.entries(options.image ?? {}).flatMap((pair) => flag('--image', pair.join('='))),
    ...(options.allowDisruptive ? ['--allow-disruptive'] : []),
    ...(options.referenceOperators ? ['--reference-operators'] : []),
  ]);
}
