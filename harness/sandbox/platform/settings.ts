import { z } from 'zod';

/** `null` takes away one of the defaults. */
const texts = z.record(z.string(), z.string().nullable()).default({});
const amounts = z.record(z.string(), z.union([z.string(), z.number()]).transform(String)).optional();

const toleration = z.strictObject({
  key: z.string().optional(),
  operator: z.enum(['Equal', 'Exists']).optional(),
  value: z.string().optional(),
  effect: z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute']).optional(),
  tolerationSeconds: z.int().optional(),
});

export const platformSchema = z
  .strictObject({
    pods: z
      .strictObject({
        labels: texts,
        annotations: texts,
        nodeSelector: texts,
        tolerations: z.array(toleration).default([]),
        pullSecrets: z.array(z.string().regex(/^([^/]+\/)?[^/]+$/, 'expected NAME or NAMESPACE/NAME')).default([]),
        resources: z.strictObject({ requests: amounts, limits: amounts }).optional(),
      })
      .prefault({}),
    namespaces: z.strictObject({ labels: texts, annotations: texts }).prefault({}),
  })
  .prefault({});

/** What a site demands of pods and namespaces, as the config gives it. */
export type PlatformSettings = z.output<typeof platformSchema>;

export function withoutNulls(...layers: Record<string, string | null>[]): Record<string, string> {
  const entries = Object.entries(Object.assign({}, ...layers) as Record<string, string | null>);
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null));
}
