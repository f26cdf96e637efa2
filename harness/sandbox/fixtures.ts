import { fileURLToPath } from 'node:url';
import mergePatch from 'json-merge-patch';
import { InputError } from '../base/errors.ts';
import type { Pod } from '../kube/kinds.ts';
import { readManifests, withoutServerFields } from '../kube/manifests.ts';
import type { Kind, KubeObject } from '../kube/objects.ts';
import { fixtureNames } from '../provision/images/images.ts';
import type { Target } from '../provision/target.ts';

/** Changes to a fixture, as a JSON merge patch: `null` removes a field, and a list replaces a list. */
export type Overrides<T> = T extends readonly (infer Item)[]
  ? Overrides<Item>[]
  : T extends object
    ? { [Key in keyof T]?: Overrides<T[Key]> | null }
    : T;

export async function readFixture(file: URL | string): Promise<KubeObject[]> {
  const manifests = await readManifests(file instanceof URL ? fileURLToPath(file) : file);
  // Only of what was saved from a cluster: managedFields that were written by hand are part of the scene.
  return manifests.map((one) => (one.metadata.uid || one.metadata.resourceVersion ? withoutServerFields(one) : one));
}

const nameOf = ({ metadata }: KubeObject): string | undefined => metadata.name || metadata.generateName;

/** A copy of the fixture of this kind and name, or generateName where it has no name, with the overrides applied. */
export function pick<T extends KubeObject>(
  fixtures: KubeObject[],
  { apiVersion, kind }: Kind<T>,
  name: string,
  overrides: Overrides<NoInfer<T>> | object = {},
): T {
  const [found, second] = fixtures.filter((one) => one.kind === kind && nameOf(one) === name);
  if (second && !second.metadata.name) {
    throw new InputError(`The fixtures have more than one ${kind} called "${name}". Give each its own generateName.`);
  }
  // Through JSON, so that an override that is undefined changes nothing.
  const patch: unknown = JSON.parse(JSON.stringify(overrides));
  if (found) return mergePatch.apply(structuredClone({ ...found, apiVersion }), patch) as T;
  const present = fixtures.map((one) => `${one.kind} ${nameOf(one)}`).join(', ') || 'nothing';
  throw new InputError(`The fixtures have no ${kind} named "${name}". They have: ${present}.`);
}

/** Gives every pod spec in a manifest this cluster's images, and on OpenShift takes its user away. */
export function fitToCluster<T extends KubeObject>(manifest: T, target: Target, openshift: boolean): T {
  const fitted = structuredClone(manifest);
  const imageFor = (name: string): string => target.images[fixtureNames[name] ?? name] ?? name;
  for (const spec of podSpecsIn(fitted)) {
    // OpenShift assigns a user from the namespace's range, and refuses any other.
    if (openshift && spec.securityContext?.runAsUser) delete spec.securityContext.runAsUser;
    for (const container of [...(spec.initContainers ?? []), ...spec.containers]) {
      container.image &&= imageFor(container.image);
      if (target.provider !== 'existing') container.imagePullPolicy = 'Never';
      for (const variable of container.env ?? []) {
        if (/_IMAGE$|^RELATED_IMAGE_/.test(variable.name)) variable.value &&= imageFor(variable.value);
      }
    }
  }
  return fitted;
}

export function podSpecsIn(value: unknown): NonNullable<Pod['spec']>[] {
  if (typeof value !== 'object' || value === null) return [];
  if ('containers' in value && Array.isArray(value.containers)) return [value as NonNullable<Pod['spec']>];
  return Object.values(value).flatMap(podSpecsIn);
}
