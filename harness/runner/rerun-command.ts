import { relative } from 'node:path';
import type { Check } from '../check/check.ts';
import { shellWords } from '../sandbox/kubectl.ts';
import type { RunOptions } from './options.ts';

/** The command that runs one check again where it has just run. */
export function rerunCommand(check: Pick<Check, 'id' | 'slow'>, options: RunOptions): string {
  const flag = (name: string, value: string | undefined): string[] => (value ? [name, value] : []);
  const config = options.config.file && relative('.', options.config.file);
  return shellWords([
    'npx',
    'relapse',
    'run',
    check.id,
    ...(check.slow ? ['--slow'] : []),
    ...flag('--config', config?.startsWith('relapse.config.') ? undefined : config),
    ...flag('--kubernetes', options.kubernetes),
    ...flag('--node-image', options.nodeImage),
    ...flag('--kubernetes-binaries', options.kubernetesBinaries),
    ...flag('--microshift-binaries', options.microshiftBinaries),
    ...flag('--engine', options.engine),
    ...flag('--kubeconfig', options.kubeconfig),
    ...flag('--context', options.context),
    ...flag('--registry', options.registry),
    ...Object.entries(options.image ?? {}).flatMap((pair) => flag('--image', pair.join('='))),
    ...(options.allowDisruptive ? ['--allow-disruptive'] : []),
    ...(options.referenceOperators ? ['--reference-operators'] : []),
  ]);
}
