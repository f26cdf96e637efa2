import { z } from 'zod';
import { conforming, readLocated, type Located } from '../base/documents.ts';
import { InputError } from '../base/errors.ts';
import type { KubeObject } from './objects.ts';

const manifestSchema = z.looseObject({
  apiVersion: z.string().min(1),
  kind: z.string().min(1),
  metadata: z
    .looseObject({ name: z.string().optional(), generateName: z.string().optional() })
    .refine(({ name, generateName }) => name || generateName, 'it needs a name or a generateName'),
});
const listSchema = z.looseObject({ items: z.array(z.unknown()).nullable() });

export async function readManifests(file: string): Promise<KubeObject[]> {
  const manifests = (await readLocated(file)).flatMap(manifestsIn);
  // As in kubectl. Applying nothing would let a check judge a scene that was never set.
  if (manifests.length === 0) throw new InputError(`${file}: there is no manifest in this file.`);
  return manifests;
}

function manifestsIn(located: Located): KubeObject[] {
  if ((located.value as { kind?: unknown } | null)?.kind === 'List') {
    return (conforming(located, listSchema).items ?? []).flatMap((value, index) =>
      manifestsIn({ value, placeOf: (path) => located.placeOf(['items', index, ...path]) }),
    );
  }
  conforming(located, manifestSchema);
  return [located.value as KubeObject];
}
