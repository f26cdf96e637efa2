import { z } from 'zod';
import { readValidated } from '../../base/documents.ts';

/** The label and the taint of a worker that is kept for the checks which restart a kubelet. */
export const spareNodeKey = 'kube-relapse.io/spare';

const patches = z.array(z.string()).default([]);

/** Only the parts that we add to; kind judges the rest. */
const kindConfigSchema = z.looseObject({
  kind: z.literal('Cluster'),
  featureGates: z.record(z.string(), z.boolean()).optional(),
  runtimeConfig: z.record(z.string(), z.unknown()).optional(),
  networking: z.looseObject({ apiServerAddress: z.string().optional(), ipFamily: z.string().optional() }).optional(),
  kubeadmConfigPatches: patches,
  nodes: z
    .array(
      z.looseObject({
        role: z.string(),
        image: z.string().optional(),
        labels: z.record(z.string(), z.unknown()).optional(),
        kubeadmConfigPatches: patches,
        extraMounts: z.array(z.unknown()).default([]),
        extraPortMappings: z.array(z.unknown()).optional(),
      }),
    )
    .min(1),
});
export type KindConfig = z.infer<typeof kindConfigSchema>;

export function readKindConfig(file: string): Promise<KindConfig> {
  return readValidated(file, kindConfigSchema);
}

export function withoutSpareNode(config: KindConfig): KindConfig {
  return { ...config, nodes: config.nodes.filter(({ labels }) => !labels?.[spareNodeKey]) };
}
