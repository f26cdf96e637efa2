import { z } from 'zod';
import type { Fault } from '../check/faults.ts';
import type { KubeObject } from '../kube/objects.ts';

const fields = z.record(z.string(), z.unknown());

const faultSchema = z.custom<Fault>(
  (value) => (value as Partial<Fault> | null)?.shows instanceof RegExp,
  'expected what fault() returns, which takes a config in TypeScript',
);

export const operatorName = /^[a-z0-9]+(-[a-z0-9]+)*$/;

export const operatorEntrySchema = z.strictObject({
  name: z.string().regex(operatorName, 'expected lower case, with dashes between words'),
  install: z.array(z.string().min(1), 'expected a list of files, such as [operator.yaml]').default([]),
  deployment: z.string().regex(/^[^/\s]+\/[^/\s]+$/, 'expected NAMESPACE/NAME'),
  sample: z.string().min(1),
  ready: fields.optional(),
  changes: z.array(fields).default([]),
  keeps: z.array(z.string().min(1)).default([]),
  faults: z.record(z.string(), z.array(faultSchema)).default({}),
});
export type OperatorEntry = z.output<typeof operatorEntrySchema>;

/** An entry of the config's `operators`, with its files read. */
export interface Description extends Omit<OperatorEntry, 'install' | 'deployment' | 'sample'> {
  install: KubeObject[];
  deployment: { namespace: string; name: string };
  sample: KubeObject;
}
