import { z } from 'zod';
import { conforming, readLocated, type Located } from '../base/documents.ts';
import { InputError } from '../base/errors.ts';
import type { KubeObject } from './objects.ts';

const manifestSchema = z.looseObject({
  apiVersion: z.string().min(1),
  kind: z.string().min(1),
  metadata: z
    .looseObject({ name: z.string().nullish(), generateName: z.string().nullish() })
    .refine(({ name, generateName }) => name || generateName, 'it needs a name or a generateName'),
});
const listSchema = z.looseObject({ items: z.array(z.unknown()).nullable() });
const holdsManifests = z.looseObject({ items: z.array(manifestSchema).min(1) });

export async function readManifests(file: string): Promise<KubeObject[]> {
  const manifests = (await readLocated(file)).flatMap(manifestsIn);
  // As in kubectl. Applying nothing would let a check judge a scene that was never set.
  if (manifests.length === 0) throw new InputError(`${file}: there is no manifest in this file.`);
  return manifests;
}

function manifestsIn(located: Located): KubeObject[] {
  if (!isList(located.value)) {
    conforming(located, manifestSchema);
    return [located.value as KubeObject];
  }
  const { apiVersion, kind } = located.value;
  // The server leaves the type out of the items of a typed list, such as a RoleList.
  const implied = kind === 'List' ? {} : { apiVersion, kind: kind.replace(/List$/, '') };
  return (conforming(located, listSchema).items ?? []).flatMap((item, index) =>
    manifestsIn({
      value: typeof item === 'object' ? { ...implied, ...item } : item,
      placeOf: (path) => located.placeOf(['items', index, ...path]),
    }),
  );
}

/** A custom kind may end in "List" too, but its objects have names. */
function isList(value: unknown): value is { apiVersion?: unknown; kind: string } {
  const { kind, metadata } = (value ?? {}) as Partial<KubeObject>;
  if (typeof kind !== 'string' || !kind.endsWith('List')) return false;
  return kind === 'List' || !(metadata?.name || metadata?.generateName) || holdsManifests.safeParse(value).success;
}

const setByServer = new Set([
  'uid',
  'resourceVersion',
  'generation',
  'selfLink',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'managedFields',
]);

/** What `kubectl get -o yaml` saved of an object's life in another cluster would have this one refuse it. */
export function withoutServerFields(manifest: KubeObject): KubeObject {
  const fields = Object.entries(manifest.metadata).filter(([name]) => !setByServer.has(name));
  return { ...manifest, metadata: Object.fromEntries(fields) };
}
