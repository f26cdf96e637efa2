import { z } from 'zod';
import { type DeclaredBug, declaredBugSchema, declaredBugsShown } from './declared-bugs.ts';
import { type Exemption, exemptionFor, exemptionSchema, exemptionUseSchema, usesOf } from './not-applicable.ts';
import { type CheckResult, clusterIdentitySchema, type Results, verdictSchema } from './schema.ts';
import { areaOf, contradictionIn, varies } from './verdicts.ts';
import { holdsAt, type Waiver, waiverListSchema, waiverSchema } from './waivers.ts';

export const certificationSchemaVersion = 2;

/** A folder is verified by the rules of the version that made it. */
type FormatVersion = 1 | typeof certificationSchemaVersion;

export const requiredSubjectSchema = z.enum(['cluster', 'real-operator']);
type RequiredSubject = z.infer<typeof requiredSubjectSchema>;

/** The areas to assess, and the subject that each requires. */
const scopeSchema = z.record(z.string().min(1), requiredSubjectSchema);
export type Scope = z.infer<typeof scopeSchema>;

export const productSchema = z.strictObject({ name: z.string().min(1), version: z.string().min(1) });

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
}

const firstDeclarationSchema = z.object({
  profile: z.enum(['full', 'quick']),
  product: productSchema.optional(),
  scope: scopeSchema,
  catalogue: z.array(z.object({ id: z.string(), slow: z.boolean() })),
  waivers: waiverListSchema,
}) satisfies z.ZodType<Declaration>;

const declarationSchema = firstDeclarationSchema.extend({
  builtInChecks: z.boolean().optional(),
  notApplicable: z.array(exemptionSchema).optional(),
  knownBugs: z.array(declaredBugSchema).optional(),
}) satisfies z.ZodType<Declaration>;

const resultSchema = z.enum(['certified', 'partial', 'not-certified']);
type CertificationResult = z.infer<typeof resultSchema>;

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
const knownBugSchema = firstKnownBugSchema.extend({ declaredByConfig: z.array(declaredBugSchema).optional() });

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
  knownBugs: z.array(knownBugSchema),
  declaration: declarationSchema,
});
type SecondVersion = z.infer<typeof secondVersionSchema>;
type AddedKeys = 'builtInChecks' | 'notApplicable';

/** Of either version. */
export type Certification = { schemaVersion: FormatVersion } & Omit<SecondVersion, 'schemaVersion' | AddedKeys> &
  Partial<Pick<SecondVersion, AddedKeys>>;

export const certificationSchema: z.ZodType<Certification> = z.discriminatedUnion('schemaVersion', [
  firstVersionSchema,
  secondVersionSchema,
]);

/** Something that holds the result down, and the best result it leaves possible. */
interface Shortfall {
  atBest: Exclude<CertificationResult, 'certified'>;
  reason: string;
}

export function requiredChecks({ profile, scope, catalogue }: Declaration): string[] {
  return catalogue
    .filter(({ id, slow }) => Object.hasOwn(scope, areaOf(id)) && (profile === 'full' || !slow))
    .map(({ id }) => id);
}

export function certify(
  results: Results,
  declared: Declaration,
  version: FormatVersion = certificationSchemaVersion,
): Certification {
  const { builtInChecks = true, notApplicable = [], knownBugs: _, ...inFirstVersion } = declared;
  const declaration: Declaration = version === 1 ? inFirstVersion : declared;
  const { scope, catalogue, waivers } = declaration;
  const inScope = results.checks.filter(({ id }) => Object.hasOwn(scope, areaOf(id)));
  const inForce = waivers.filter((waiver) => holdsAt(waiver, results.startedAt));
  const knownBugs = inScope
    .filter(({ verdict }) => verdict === 'known-bug')
    .map((check) => knownBugIn(check, inForce, declaration));
  const applied = inForce.filter(({ check }) => knownBugs.some(({ id }) => id === check));
  const shortfalls = [
    ...shortfallsOfRun(results, declaration),
    ...(version === 1 ? [] : [...shortfallsOfLeftovers(results), ...shortfallsOfExemptions(inScope, declaration)]),
  ];
  const areas = Object.entries(scope)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([area, requires]) => certifyArea(area, requires, results, declaration, shortfalls));
  return {
    schemaVersion: version,
    result: worstResult([...shortfalls.map(({ atBest }) => atBest), ...areas.map(({ result }) => result)]),
    reasons: shortfalls.map(({ reason }) => reason),
    ...(version !== 1 && { builtInChecks, notApplicable: usesOf(notApplicable, inScope) }),
    runId: results.runId,
    suiteVersion: results.suiteVersion,
    startedAt: results.startedAt,
    cluster: results.cluster,
    areas,
    notAssessed: [...new Set(catalogue.map(({ id }) => areaOf(id)))]
      .filter((area) => !Object.hasOwn(scope, area))
      .sort(),
    knownBugs,
    waivers: {
      applied,
      expired: waivers.filter((waiver) => !inForce.includes(waiver)),
      unused: inForce.filter((waiver) => !applied.includes(waiver)),
    },
    // Callers may pass whole check definitions, of which only these two fields belong in a certificate.
    declaration: { ...declaration, catalogue: catalogue.map(({ id, slow }) => ({ id, slow })) },
  };
}

function knownBugIn(
  { id, rule, reports, judgements }: CheckResult,
  inForce: Waiver[],
  { knownBugs = [] }: Declaration,
): Certification['knownBugs'][number] {
  const ofCheck = knownBugs.filter(({ check }) => check === id);
  const declaredByConfig = declaredBugsShown(ofCheck, judgements);
  const waived = inForce.some(({ check }) => check === id);
  return { id, rule, reports, waived, ...(declaredByConfig.length > 0 && { declaredByConfig }) };
}

function certifyArea(
  area: string,
  requires: RequiredSubject,
  results: Results,
  declaration: Declaration,
  ofRun: Shortfall[],
): AreaCertification {
  const checks = results.checks.filter(({ id }) => areaOf(id) === area);
  const shortfalls = [
    ...shortfallsOfCoverage(area, checks, declaration),
    ...checks.flatMap((check) => shortfallsOfCheck(check, declaration, results.startedAt)),
    ...(requires === 'real-operator' ? shortfallsOfOperator(checks) : []),
    ...ofRun,
  ];
  const result = worstResult(shortfalls.map(({ atBest }) => atBest));
  return {
    area,
    requires,
    result: result === 'certified' && areAllExempt(checks, declaration) ? 'not-applicable' : result,
    reasons: shortfalls.map(({ reason }) => reason),
    checks: checks.map(({ id, verdict, subject }) => ({ id, verdict, subject })),
  };
}

function shortfallsOfRun({ ended }: Results, { scope, profile }: Declaration): Shortfall[] {
  const shortfalls: Shortfall[] = [];
  if (Object.keys(scope).length === 0) shortfalls.push(notCertified('the scope is empty'));
  if (ended !== 'finished') shortfalls.push(notCertified('the run did not finish'));
  if (profile !== 'full') shortfalls.push(partial('the quick profile is a rehearsal'));
  return shortfalls;
}

function shortfallsOfLeftovers({ leftovers: [first, ...others] }: Results): Shortfall[] {
  if (first === undefined) return [];
  const more = others.length > 0 ? ` (and ${others.length} more)` : '';
  return [notCertified(`the run did not leave the cluster as it found it: ${first}${more}`)];
}

function shortfallsOfExemptions(inScope: CheckResult[], declaration: Declaration): Shortfall[] {
  if (!areAllExempt(inScope, declaration)) return [];
  return [notCertified('nothing was judged: every check was skipped as not applicable')];
}

function areAllExempt(checks: CheckResult[], { notApplicable }: Declaration): boolean {
  return checks.length > 0 && checks.every((check) => exemptionFor(check, notApplicable));
}

function shortfallsOfCoverage(area: string, checks: CheckResult[], declaration: Declaration): Shortfall[] {
  if (!declaration.catalogue.some(({ id }) => areaOf(id) === area)) {
    return [notCertified(`the catalogue has no checks in the area "${area}"`)];
  }
  return requiredChecks(declaration)
    .filter((id) => areaOf(id) === area)
    .flatMap((id) => {
      const count = checks.filter((check) => check.id === id).length;
      return count === 1 ? [] : [notCertified(`${id} has ${count === 0 ? 'no result' : `${count} results`}`)];
    });
}

function shortfallsOfCheck(
  check: CheckResult,
  { waivers, notApplicable }: Declaration,
  startedAt: string,
): Shortfall[] {
  const { id, verdict, reason } = check;
  const contradiction = contradictionIn(check);
  if (contradiction) return [notCertified(`${id}: ${contradiction}`)];
  if (varies(check)) return [notCertified(`${id} varied between rounds: ${check.repeats?.join(', ')}`)];
  switch (verdict) {
    case 'pass':
      return [];
    case 'skipped':
      return exemptionFor(check, notApplicable) ? [] : [partial(`${id} was skipped: ${reason}`)];
    case 'inconclusive':
      return [notCertified(`${id} was inconclusive: ${reason}`)];
    case 'fail':
      return [notCertified(`${id} failed: ${reason}`)];
    case 'known-bug': {
      const waiver = waivers.find((candidate) => candidate.check === id);
      if (!waiver) return [notCertified(`${id} shows a known bug, which is not waived`)];
      if (holdsAt(waiver, startedAt)) return [];
      return [notCertified(`${id} shows a known bug, whose waiver expired on ${waiver.expires}`)];
    }
  }
}

/** An operator's area may also hold checks of the cluster alone, but those cannot stand in for the operator. */
function shortfallsOfOperator(checks: CheckResult[]): Shortfall[] {
  const ran = checks.filter(({ verdict }) => verdict !== 'skipped');
  const standIns = ran.filter(({ subjectKind }) => subjectKind === 'reference-operator');
  if (standIns.length > 0) {
    return standIns.map(({ id }) => partial(`${id} ran against a reference operator, and a real one is required`));
  }
  if (ran.some(({ subjectKind }) => subjectKind === 'real-operator')) return [];
  return [partial('a real operator is required, and no check ran against one')];
}

function worstResult(results: AreaCertification['result'][]): CertificationResult {
  if (results.includes('not-certified')) return 'not-certified';
  return results.includes('partial') ? 'partial' : 'certified';
}

function notCertified(reason: string): Shortfall {
  return { atBest: 'not-certified', reason };
}

function partial(reason: string): Shortfall {
  return { atBest: 'partial', reason };
}
