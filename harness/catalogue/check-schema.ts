import semver from 'semver';
import { z } from 'zod';
import { kindSettingsSchema } from '../provision/kind/settings.ts';
import { kubernetesComponents } from '../results/releases.ts';
import { fittedFields } from '../sandbox/platform/pods.ts';

export const idPattern = /^[a-z0-9]+(-[a-z0-9]+)*\/[a-z0-9]+(-[a-z0-9]+)*$/;

export const callable = z.custom((value) => typeof value === 'function', 'expected a function');
const range = z
  .string()
  .refine((text) => semver.validRange(text) !== null, 'expected a range such as ">=1.32.0 <1.32.3"');
const breaks = z.union([z.string(), z.array(z.string()).min(1)]);
const needs = z
  .array(z.looseObject({ name: z.string(), find: callable, onKind: z.array(kindSettingsSchema).optional() }))
  .optional();
const fault = z.looseObject({ name: z.string(), breaks, shows: z.instanceof(RegExp), needs });

/** Checks are loaded without a type checker, so a misspelt key would otherwise be dropped in silence. */
export const checkSchema = z.strictObject({
  id: z.string().regex(idPattern, 'expected AREA/RULE in lower case, with dashes between words'),
  rule: z.string().min(1),
  reports: z.array(z.url()),
  seconds: z.number().positive(),
  slow: z.boolean().optional(),
  subject: z.enum(['cluster', 'operator']).optional(),
  fixtures: z.array(z.string()).optional(),
  kinds: z.array(z.object({ apiVersion: z.string(), kind: z.string() })).optional(),
  needs,
  podSecurity: z.enum(['restricted', 'baseline', 'privileged']).optional(),
  leaveUnset: z.array(z.enum(fittedFields)).optional(),
  exclusive: z.array(z.string()).optional(),
  alone: z.union([z.literal(true), z.string().min(1)]).optional(),
  knownBugs: z
    .array(
      z
        .strictObject({
          breaks,
          bug: z.string().optional(),
          component: z.enum(kubernetesComponents).optional(),
          measured: range.optional(),
          read: range.optional(),
          twin: z.string().optional(),
          race: z.boolean().optional(),
          lookalike: fault.optional(),
        })
        .refine(
          ({ bug, component, measured, read }) => (bug ? !component && !measured && !read : component),
          'expected either bug, the id of a record, or component with its ranges',
        ),
    )
    .optional(),
  faults: z.array(fault).optional(),
  body: callable,
});
