import { relative } from 'node:path';
import type { LoadedCheck } from '../check/check.ts';
import { shellWords } from '../check/kubectl.ts';
import type { SessionOptions } from './session.ts';
import type { VenueOptions } from './venue.ts';

/** The command that runs one check again where it has just run. */
export function rerunCommand(check: LoadedCheck, options: VenueOptions & SessionOptions, configFile?: string): string {
  const flag = (name: string, value: string | undefined): string[] => (value ? [name, value] : []);
  const config = configFile && relative('.', configFile);
  return shellWords([
    'npx',
    'relapse',
    'run',
    check.id,
    ...(check.slow ? ['--slow'] : []),
    ...flag('--config', config?.startsWith('relapse.config.') ? undefined : config),
    ...flag('--kubernetes', options.kubernetes),
    ...flag('--kubeconfig', options.kubeconfig),
    ...flag('--context', options.context),
    ...flag('--registry', options.registry),
    ...Object.entries(options.image ?? {}).flatMap((pair) => flag('--image', pair.join('='))),
    ...(options.allowDisruptive ? ['--allow-disruptive'] : []),
    ...(options.referenceOperators ? ['--reference-operators'] : []),
  ]);
}
