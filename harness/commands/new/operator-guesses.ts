import { InputError } from '../../base/errors.ts';
import { customKindsIn, type CustomKind } from '../../catalogue/custom-kinds.ts';
import { Deployment, Namespace } from '../../kube/kinds.ts';
import type { KubeObject } from '../../kube/objects.ts';

/** A choice among what the manifests hold, and the names of what was passed over. */
interface Guess<T> {
  chosen: T;
  others: string[];
}

const best = <T>(all: T[], score: (one: T) => number): T | undefined =>
  all.toSorted((one, other) => score(other) - score(one))[0];

export function guessDeployment(manifests: KubeObject[], files: string): Guess<Deployment> {
  const all = manifests.filter(({ kind, metadata }) => kind === Deployment.kind && metadata.name) as Deployment[];
  const chosen = best(
    all,
    ({ metadata: { name = '' } }) => Number(/operator|controller|manager/.test(name)) - Number(/webhook/.test(name)),
  );
  if (chosen) return { chosen, others: all.flatMap((one) => (one === chosen ? [] : (one.metadata.name ?? ''))) };
  const remedy = manifests.some(({ kind }) => kind === 'ClusterServiceVersion')
    ? 'An OLM bundle cannot be installed as it is. Give the plain manifests, as "kustomize build" prints them.'
    : "Give all of the operator's manifests.";
  throw new InputError(`${files}: there is no Deployment. ${remedy}`);
}

/** A Deployment that names none is meant for where its account is given its roles. */
export function guessNamespace(manifests: KubeObject[], { metadata, spec }: Deployment): string | undefined {
  const account = spec?.template?.spec?.serviceAccountName;
  const subjects = manifests.flatMap((one) => (one as { subjects?: KubeObject['metadata'][] }).subjects ?? []);
  return (
    metadata.namespace ||
    subjects.find(({ name, namespace }) => name === account && namespace)?.namespace ||
    manifests.find(({ kind }) => kind === Namespace.kind)?.metadata.name
  );
}

/** Manifests often bring other projects' CRDs too. An operator tends to be named after its own kind, or its group. */
export function guessKind(
  manifests: KubeObject[],
  files: string,
  deployment: string,
  wanted: string | undefined,
): Guess<CustomKind> {
  const served = customKindsIn(manifests);
  const names = [...new Set(served.map(({ kind }) => kind))];
  const letters = deployment.replaceAll('-', '');
  const chosen = best(
    served.filter(({ kind }) => wanted === undefined || kind.toLowerCase() === wanted.toLowerCase()),
    ({ kind, group, stored, schema }) =>
      16 * Number(manifests.some((one) => one.kind === kind && one.apiVersion.startsWith(`${group}/`))) +
      8 * Number(letters.includes(kind.toLowerCase())) +
      4 * Number(deployment.includes(group.split('.')[0] ?? '')) +
      2 * Number(schema?.properties?.spec !== undefined) +
      Number(stored),
  );
  if (chosen) return { chosen, others: names.filter((kind) => kind !== chosen.kind) };
  if (names.length > 0)
    throw new InputError(`--kind is "${wanted}", and the CRDs in ${files} serve: ${names.join(', ')}.`);
  throw new InputError(`${files}: there is no CustomResourceDefinition. Name the files with the operator's CRDs too.`);
}
