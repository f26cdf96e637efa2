import { z } from 'zod';
import { kindSettingsSchema } from '../provision/kind/settings.ts';
import { fittedFields } from '../sandbox/platform/pods.ts';

export const idPattern = /^[a-z0-9]+(-[a-z0-9]+)*\/[a-z0-9]+(-[a-z0-9]+)*$/;

export const callable = z.custom((value) => typeof value === 'function', 'expected a function');
const breaks = z.union([z.string(), z.array(z.string()).min(1)]);
const needs = z
  .array(z.looseObject({ name: z.string(), find: callable, onKind: z.array(kindSettingsSchema).optional() }))
  .optional();
const fault = z.looseObject({ name: z.string(), breaks, shows: z.instanceof(RegExp), needs });

const belongsInARecord =
  'this belongs to a record. Write the bug in a bugs.yaml beside the check, with its impact, component, introduced ' +
  'and fixedIn, and give only its id here: { bug: ID, breaks }. See "Records" in docs/bugs.md.';
const knownBug = z.strictObject({
  bug: z.string(),
  breaks,
  twin: z.string().optional(),
  race: z.boolean().optional(),
  lookalike: fault.optional(),
  component: z.undefined(belongsInARecord).optional(),
  measured: z.undefined(belongsInARecord).optional(),
  read: z.undefined(belongsInARecord).optional(),
});

/** Checks are loaded without a type checker, so a misspelt key would otherwise be dropped in silence. */
export const checkSchema = z.strictObject({
  id: z.string().regex(idPattern, 'expected AREA/RULE in lower case, with dashes between words'),
  rule: z.string().min(1),
  reports: z.array(z.url()),
  seconds: z.number().positive(),
  overrunSeconds: z.number().positive().optional(),
  slow: z.boolean().optional(),
  subject: z.enum(['cluster', 'operator']).optional(),
  fixtures: z.array(z.string()).optional(),
  kinds: z.array(z.object({ apiVersion: z.string(), kind: z.string() })).optional(),
  needs,
  podSecurity: z.enum(['restricted', 'baseline', 'privileged']).optional(),
  leaveUnset: z.array(z.enum(fittedFields)).optional(),
  exclusive: z.array(z.string()).optional(),
  alone: z.union([z.literal(true), z.string().min(1)]).optional(),
  spare: z.enum(['control plane', 'node']).optional(),
  knownBugs: z.array(knownBug).optional(),
  faults: z.array(fault).optional(),
  body: callable,
});
