// certification.json, in each of its versions.
import { z } from 'zod';
import { bugSchema } from '../bugs/bugs.ts';
import { productSchema, requiredSubjectSchema } from '../catalogue/config.ts';
import { type DeclaredBug, declaredBugSchema } from '../results/declared-bugs.ts';
import type { Impact } from '../results/policy.ts';
import { clusterIdentitySchema, verdictSchema } from '../results/schema.ts';
import { type Waiver, waiverListSchema, waiverSchema } from '../results/waivers.ts';
import { type Exemption, exemptionSchema, exemptionUseSchema } from './not-applicable.ts';

export const certificationSchemaVersion = 3;

/** A folder is verified by the rules of the version that made it. */
export type FormatVersion = 1 | 2 | typeof certificationSchemaVersion;

export type RequiredSubject = z.infer<typeof requiredSubjectSchema>;

/** The areas to assess, and the subject that each requires. */
const scopeSchema = z.record(z.string().min(1), requiredSubjectSchema);
export type Scope = z.infer<typeof scopeSchema>;

export interface CatalogueEntry {
  id: string;
  slow: boolean;
}

export interface Declaration {
  profile: 'full' | 'quick';
  product?: { name: string; version: string };
  scope: Scope;
  /** The whole catalogue at the time, so that a folder still verifies after the catalogue grows. */
  catalogue: CatalogueEntry[];
  waivers: Waiver[];
  /** This and the keys below are not in version 1. */
  builtInChecks?: boolean;
  notApplicable?: Exemption[];
  knownBugs?: DeclaredBug[];
  /** Since version 3, as are waivers of a bug. Without it, every known bug blocks. */
  failOn?: Impact;
}

const firstDeclarationSchema = z.object({
  profile: z.enum(['full', 'quick']),
  product: productSchema.optional(),
  scope: scopeSchema,
  catalogue: z.array(z.object({ id: z.string(), slow: z.boolean() })),
  waivers: waiverListSchema,
}) satisfies z.ZodType<Declaration>;

const secondDeclarationSchema = firstDeclarationSchema.extend({
  builtInChecks: z.boolean().optional(),
  notApplicable: z.array(exemptionSchema).optional(),
  knownBugs: z.array(declaredBugSchema).optional(),
}) satisfies z.ZodType<Declaration>;

const declarationSchema = secondDeclarationSchema.extend({
  failOn: bugSchema.shape.impact.optional(),
}) satisfies z.ZodType<Declaration>;

const resultSchema = z.enum(['certified', 'partial', 'not-certified']);
export type CertificationResult = z.infer<typeof resultSchema>;

const firstAreaSchema = z.object({
  area: z.string(),
  requires: requiredSubjectSchema,
  result: resultSchema,
  reasons: z.array(z.string()).describe('What keeps the area from being certified.'),
  checks: z.array(z.object({ id: z.string(), verdict: verdictSchema, subject: z.string() })),
});
const areaSchema = firstAreaSchema.extend({ result: z.enum([...resultSchema.options, 'not-applicable']) });
export type AreaCertification = z.infer<typeof areaSchema>;

const firstKnownBugSchema = z.object({
  id: z.string(),
  rule: z.string(),
  reports: z.array(z.string()),
  waived: z.boolean(),
});
const secondKnownBugSchema = firstKnownBugSchema.extend({ declaredByConfig: z.array(declaredBugSchema).optional() });
const knownBugSchema = secondKnownBugSchema.extend({
  bugs: z
    .array(
      z.object({ id: z.string(), recorded: z.boolean(), status: z.enum(['blocks', 'expired', 'waived', 'allowed']) }),
    )
    .optional()
    .describe('The bugs that the check shows. "expired" blocks too, and "allowed" is an impact below failOn.'),
});
export type KnownBugEntry = z.infer<typeof knownBugSchema>;

const firstVersionSchema = z.object({
  schemaVersion: z.literal(1),
  result: resultSchema,
  reasons: z.array(z.string()).describe('What holds back the run as a whole; each area has its own reasons too.'),
  runId: z.string(),
  suiteVersion: z.string(),
  startedAt: z.iso.datetime(),
  cluster: clusterIdentitySchema,
  areas: z.array(firstAreaSchema),
  notAssessed: z.array(z.string()).describe('The areas of the catalogue that are out of scope.'),
  knownBugs: z.array(firstKnownBugSchema),
  waivers: z.object({ applied: z.array(waiverSchema), expired: z.array(waiverSchema), unused: z.array(waiverSchema) }),
  declaration: firstDeclarationSchema,
});

const secondVersionSchema = firstVersionSchema.extend({
  schemaVersion: z.literal(2),
  builtInChecks: z.boolean().describe('False if the config left out every built-in check.'),
  areas: z.array(areaSchema),
  notApplicable: z.array(exemptionUseSchema),
  knownBugs: z.array(secondKnownBugSchema),
  declaration: secondDeclarationSchema,
});

const thirdVersionSchema = secondVersionSchema.extend({
  schemaVersion: z.literal(3),
  knownBugs: z.array(knownBugSchema),
  declaration: declarationSchema,
});
type ThirdVersion = z.infer<typeof thirdVersionSchema>;
type AddedKeys = 'builtInChecks' | 'notApplicable';

/** Of any version. */
export type Certification = { schemaVersion: FormatVersion } & Omit<ThirdVersion, 'schemaVersion' | AddedKeys> &
  Partial<Pick<ThirdVersion, AddedKeys>>;

export const certificationSchema: z.ZodType<Certification> = z.discriminatedUnion('schemaVersion', [
  firstVersionSchema,
  secondVersionSchema,
  thirdVersionSchema,
]);
