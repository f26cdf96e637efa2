import type { Check } from '../author/check.ts';
import { readValidated } from '../base/documents.ts';
import { InputError } from '../base/errors.ts';
import type { Declaration } from '../results/certification.ts';
import { areaOf } from '../results/verdicts.ts';
import { waiversSchema } from '../results/waivers.ts';
import type { LoadedConfig } from './config.ts';

/** What a certification is to judge: every area that the cluster itself answers for, and those that the config adds. */
export async function declare(
  catalogue: Check[],
  config: LoadedConfig,
  options: { profile: Declaration['profile']; waivers?: string },
): Promise<Declaration> {
  const areas = [...new Set(catalogue.map(({ id }) => areaOf(id)))];
  const unknown = Object.keys(config.scope).find((area) => !areas.includes(area));
  if (unknown) throw new InputError(`${config.file}: scope names "${unknown}". The areas are: ${areas.join(', ')}.`);
  const clusterAreas = catalogue.filter(({ subject }) => subject !== 'operator').map(({ id }) => areaOf(id));
  const waiversFile = options.waivers ?? config.waivers;
  return {
    profile: options.profile,
    product: config.product,
    scope: { ...Object.fromEntries(clusterAreas.map((area) => [area, 'cluster' as const])), ...config.scope },
    catalogue: catalogue.map(({ id, slow = false }) => ({ id, slow })),
    waivers: waiversFile ? (await readValidated(waiversFile, waiversSchema)).waivers : [],
  };
}
