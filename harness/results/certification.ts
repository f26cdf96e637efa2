import { z } from 'zod';
import { type CheckResult, clusterIdentitySchema, type Results, verdictSchema } from './schema.ts';
import { areaOf, contradictionIn, varies } from './verdicts.ts';
import { holdsAt, type Waiver, waiverListSchema, waiverSchema } from './waivers.ts';

export const certificationSchemaVersion = 1;

const requiredSubjectSchema = z.enum(['cluster', 'real-operator']);
type RequiredSubject = z.infer<typeof requiredSubjectSchema>;

/** The areas to assess, and the subject that each requires. */
export const scopeSchema = z.record(z.string().min(1), requiredSubjectSchema);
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
}

const declarationSchema = z.object({
  profile: z.enum(['full', 'quick']),
  product: productSchema.optional(),
  scope: scopeSchema,
  catalogue: z.array(z.object({ id: z.string(), slow: z.boolean() })),
  waivers: waiverListSchema,
}) satisfies z.ZodType<Declaration>;

const resultSchema = z.enum(['certified', 'partial', 'not-certified']);
export type CertificationResult = z.infer<typeof resultSchema>;

const areaSchema = z.object({
  area: z.string(),
  requires: requiredSubjectSchema,
  result: resultSchema,
  reasons: z.array(z.string()).describe('What keeps the area from being certified.'),
  checks: z.array(z.object({ id: z.string(), verdict: verdictSchema, subject: z.string() })),
});
export type AreaCertification = z.infer<typeof areaSchema>;

export const certificationSchema = z.object({
  schemaVersion: z.literal(certificationSchemaVersion),
  result: resultSchema,
  reasons: z.array(z.string()).describe('What holds back the run as a whole; each area has its own reasons too.'),
  runId: z.string(),
  suiteVersion: z.string(),
  startedAt: z.iso.datetime(),
  cluster: clusterIdentitySchema,
  areas: z.array(areaSchema),
  notAssessed: z.array(z.string()).describe('The areas of the catalogue that are out of scope.'),
  knownBugs: z.array(z.object({ id: z.string(), rule: z.string(), reports: z.array(z.string()), waived: z.boolean() })),
  waivers: z.object({ applied: z.array(waiverSchema), expired: z.array(waiverSchema), unused: z.array(waiverSchema) }),
  declaration: declarationSchema,
});
export type Certification = z.infer<typeof certificationSchema>;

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

export function certify(results: Results, declaration: Declaration): Certification {
  const { scope, catalogue, waivers } = declaration;
  const inForce = waivers.filter((waiver) => holdsAt(waiver, results.startedAt));
  const knownBugs = results.checks
    .filter(({ id, verdict }) => verdict === 'known-bug' && Object.hasOwn(scope, areaOf(id)))
    .map(({ id, rule, reports }) => ({ id, rule, reports, waived: inForce.some(({ check }) => check === id) }));
  const applied = inForce.filter(({ check }) => knownBugs.some(({ id }) => id === check));
  const shortfalls = shortfallsOfRun(results, declaration);
  const areas = Object.entries(scope)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([area, requires]) => certifyArea(area, requires, results, declaration));
  return {
    schemaVersion: certificationSchemaVersion,
    result: worstResult([...shortfalls.map(({ atBest }) => atBest), ...areas.map(({ result }) => result)]),
    reasons: shortfalls.map(({ reason }) => reason),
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

function certifyArea(
  area: string,
  requires: RequiredSubject,
  results: Results,
  declaration: Declaration,
): AreaCertification {
  const checks = results.checks.filter(({ id }) => areaOf(id) === area);
  const shortfalls = [
    ...shortfallsOfCoverage(area, checks, declaration),
    ...checks.flatMap((check) => shortfallsOfCheck(check, declaration.waivers, results.startedAt)),
    ...(requires === 'real-operator' ? shortfallsOfOperator(checks) : []),
    ...shortfallsOfRun(results, declaration),
  ];
  return {
    area,
    requires,
    result: worstResult(shortfalls.map(({ atBest }) => atBest)),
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

function shortfallsOfCheck(check: CheckResult, waivers: Waiver[], startedAt: string): Shortfall[] {
  const { id, verdict, reason } = check;
  const contradiction = contradictionIn(check);
  if (contradiction) return [notCertified(`${id}: ${contradiction}`)];
  if (varies(check)) return [notCertified(`${id} varied between rounds: ${check.repeats?.join(', ')}`)];
  switch (verdict) {
    case 'pass':
      return [];
    case 'skipped':
      return [partial(`${id} was skipped: ${reason}`)];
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

function worstResult(results: CertificationResult[]): CertificationResult {
  if (results.includes('not-certified')) return 'not-certified';
  return results.includes('partial') ? 'partial' : 'certified';
}

function notCertified(reason: string): Shortfall {
  return { atBest: 'not-certified', reason };
}

function partial(reason: string): Shortfall {
  return { atBest: 'partial', reason };
}
