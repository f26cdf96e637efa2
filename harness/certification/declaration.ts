import { InputError } from '../base/errors.ts';
import type { LoadedConfig } from '../catalogue/config.ts';
import { readWaivers, type PolicyFlags } from '../catalogue/policy.ts';
import type { CheckSummary } from '../catalogue/summaries.ts';
import { unknownName } from '../catalogue/unknown-names.ts';
import type { ClusterIdentity } from '../results/schema.ts';
import { areaOf } from '../results/verdicts.ts';
import type { Exemption } from './not-applicable.ts';
import type { Declaration, Scope } from './rules.ts';

/** What a certification is to judge: every area that the cluster itself answers for, and those that the config adds or describes. */
export async function declare(
  catalogue: CheckSummary[],
  config: LoadedConfig,
  options: Pick<Declaration, 'profile'> & PolicyFlags,
): Promise<Declaration> {
  const { required, notApplicable } = readScope(catalogue, config);
  const clusterAreas = catalogue.filter(({ subject }) => subject !== 'operator').map(({ id }) => areaOf(id));
  const waiversFile = options.waivers ?? config.waivers;
  return {
    profile: options.profile,
    product: config.product,
    scope: {
      ...Object.fromEntries(clusterAreas.map((area) => [area, 'cluster' as const])),
      ...Object.fromEntries(config.operators.map(({ name }) => [name, 'real-operator' as const])),
      ...required,
    },
    catalogue: catalogue.map(({ id, slow }) => ({ id, slow })),
    waivers: waiversFile
      ? await readWaivers(
          waiversFile,
          config,
          catalogue.map(({ id }) => id),
        )
      : [],
    failOn: options.failOn ?? config.failOn,
    builtInChecks: config.builtInChecks,
    notApplicable,
    knownBugs: config.knownBugs,
  };
}

/** No Kubernetes can meet the built-in checks of OpenShift's own parts, so nobody has to declare that. */
export function fittedTo({ openshift }: ClusterIdentity, declaration: Declaration): Declaration {
  const { scope, builtInChecks, notApplicable = [] } = declaration;
  const name = 'openshift';
  if (openshift || !builtInChecks || !scope[name] || notApplicable.some((one) => one.name === name)) return declaration;
  return { ...declaration, notApplicable: [...notApplicable, { name, reason: 'The cluster is not OpenShift.' }] };
}

function readScope(catalogue: CheckSummary[], config: LoadedConfig): { required: Scope; notApplicable: Exemption[] } {
  const ids = catalogue.map(({ id }) => id);
  const areas = [...new Set(ids.map(areaOf))];
  const required: Scope = {};
  const notApplicable: Exemption[] = [];
  for (const [name, entry] of Object.entries(config.scope)) {
    if (!ids.includes(name) && !areas.includes(name)) {
      if (name.includes('/')) throw unknownName(config, 'scope', name, ids);
      throw new InputError(`${config.file}: scope names "${name}". The areas are: ${areas.join(', ')}.`);
    }
    if (typeof entry !== 'string') notApplicable.push({ name, reason: entry.notApplicable });
    else if (areas.includes(name)) required[name] = entry;
    else {
      throw new InputError(
        `${config.file}: scope requires "${entry}" of the check "${name}", and only an area can require a subject. ` +
          `Name "${areaOf(name)}" instead, or give the check { notApplicable: REASON }.`,
      );
    }
  }
  return { required, notApplicable };
}
