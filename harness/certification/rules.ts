import { declaredBugsShown } from '../results/declared-bugs.ts';
import { foundBugs } from '../results/found-bugs.ts';
import { decisionOn, type Decision, type Gate, type Reason } from '../results/gate.ts';
import type { Policy } from '../results/policy.ts';
import type { CheckResult, Results } from '../results/schema.ts';
import { areaOf, contradictionIn, varies } from '../results/verdicts.ts';
import { holdsAt, type Waiver } from '../results/waivers.ts';
import { exemptionFor, usesOf } from './not-applicable.ts';
import {
  certificationSchemaVersion,
  type AreaCertification,
  type Certification,
  type CertificationResult,
  type Declaration,
  type FormatVersion,
  type KnownBugEntry,
  type RequiredSubject,
} from './schema.ts';

export * from './schema.ts';

/** Something that holds the result down, and the best result it leaves possible. */
interface Shortfall {
  atBest: Exclude<CertificationResult, 'certified'>;
  reason: string;
  check?: string;
  /** The gate finds it in any run, with no declaration to tell it. */
  isGeneral?: boolean;
}

export function requiredChecks({ profile, scope, catalogue }: Declaration): string[] {
  return catalogue
    .filter(({ id, slow }) => Object.hasOwn(scope, areaOf(id)) && (profile === 'full' || !slow))
    .map(({ id }) => id);
}

export function policyOf({ failOn, waivers }: Declaration): Policy {
  return { failOn, strict: failOn === undefined, waivers };
}

/** The gate that is clear exactly when these results are certified. */
export function gateOf(results: Results, declaration: Declaration): Gate {
  const { ofRun, ofAreas } = assess(results, declaration, certificationSchemaVersion);
  const shortfalls = [...ofRun, ...ofAreas.flatMap((area) => area.shortfalls)]
    .filter(({ isGeneral }) => !isGeneral)
    .map(({ reason, check }): Reason => ({
      name: check ?? reason,
      text: check ? reason : 'This keeps the run from being certified.',
      checks: check ? [check] : [],
    }));
  return { ...policyOf(declaration), shortfalls };
}

interface Assessment {
  inScope: CheckResult[];
  /** On the checks whose verdict is a known bug. Any other verdict is beyond a policy. */
  decision: Decision;
  ofRun: Shortfall[];
  ofAreas: { area: string; requires: RequiredSubject; checks: CheckResult[]; shortfalls: Shortfall[] }[];
}

function assess(results: Results, declaration: Declaration, version: FormatVersion): Assessment {
  const inScope = results.checks.filter(({ id }) => Object.hasOwn(declaration.scope, areaOf(id)));
  const known = inScope.filter(({ verdict }) => verdict === 'known-bug');
  const decision = decisionOn({ ...results, checks: known }, policyOf(declaration));
  const ofRun = [
    ...shortfallsOfRun(results, declaration),
    ...(version === 1 ? [] : [...shortfallsOfLeftovers(results), ...shortfallsOfExemptions(inScope, declaration)]),
  ];
  const ofAreas = Object.entries(declaration.scope)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([area, requires]) => {
      const checks = inScope.filter(({ id }) => areaOf(id) === area);
      const shortfalls = [
        ...shortfallsOfCoverage(area, checks, declaration),
        ...checks.flatMap((check) =>
          shortfallsOfCheck(check, declaration, decision).map((shortfall) => ({ ...shortfall, check: check.id })),
        ),
        ...(requires === 'real-operator' ? shortfallsOfOperator(area, checks) : []),
      ];
      return { area, requires, checks, shortfalls };
    });
  return { inScope, decision, ofRun, ofAreas };
}

/** Leaves out what a version does not have, so that it cannot sway the result. */
function inVersion(declared: Declaration, version: FormatVersion): Declaration {
  if (version === certificationSchemaVersion) return declared;
  const { failOn: _failOn, ...rest } = declared;
  const second = { ...rest, waivers: rest.waivers.filter(({ check }) => check !== undefined) };
  const { builtInChecks: _builtIn, notApplicable: _notApplicable, knownBugs: _knownBugs, ...first } = second;
  return version === 1 ? first : second;
}

export function certify(
  results: Results,
  declared: Declaration,
  version: FormatVersion = certificationSchemaVersion,
): Certification {
  const declaration = inVersion(declared, version);
  const { scope, catalogue, waivers, builtInChecks = true, notApplicable = [] } = declaration;
  const { inScope, decision, ofRun: shortfalls, ofAreas } = assess(results, declaration, version);
  const inForce = waivers.filter((waiver) => holdsAt(waiver, results.startedAt));
  const expired = waivers.filter((waiver) => !inForce.includes(waiver));
  const applied = inForce.filter((waiver) => decision.waived.some((bug) => bug.waivers.includes(waiver)));
  const knownBugs = inScope
    .filter(({ verdict }) => verdict === 'known-bug')
    .map((check) => knownBugIn(check, decision, expired, declaration))
    .map(({ bugs, ...entry }) => (version === certificationSchemaVersion ? { ...entry, bugs } : entry));
  const areas = ofAreas.map((area) => certifyArea(area, declaration, shortfalls));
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
      expired,
      unused: inForce.filter((waiver) => !applied.includes(waiver)),
    },
    // Callers may pass whole check definitions, of which only these two fields belong in a certificate.
    declaration: { ...declaration, catalogue: catalogue.map(({ id, slow }) => ({ id, slow })) },
  };
}

function knownBugIn(
  check: CheckResult,
  decision: Decision,
  expired: Waiver[],
  { knownBugs = [] }: Declaration,
): KnownBugEntry {
  const { id, rule, reports, judgements } = check;
  const ofCheck = knownBugs.filter((bug) => bug.check === id);
  const declaredByConfig = declaredBugsShown(ofCheck, judgements);
  const [blocking, excused] = [decision.blockers, decision.waived].map((reasons) =>
    reasons.filter(({ checks }) => checks.includes(id)).map(({ name }) => name),
  ) as [string[], string[]];
  const statusOf = (bug: string): 'blocks' | 'expired' | 'waived' | 'allowed' => {
    if (!blocking.includes(bug)) return excused.includes(bug) ? 'waived' : 'allowed';
    return expired.some((waiver) => waiver.bug === bug || waiver.check === id) ? 'expired' : 'blocks';
  };
  return {
    id,
    rule,
    reports,
    waived: excused.length > 0 && blocking.length === 0,
    bugs: foundBugs({ checks: [check] }).map((bug) => ({
      id: bug.id,
      recorded: !!bug.record,
      status: statusOf(bug.id),
    })),
    ...(declaredByConfig.length > 0 && { declaredByConfig }),
  };
}

function certifyArea(
  { area, requires, checks, shortfalls: own }: Assessment['ofAreas'][number],
  declaration: Declaration,
  ofRun: Shortfall[],
): AreaCertification {
  const shortfalls = [...own, ...ofRun];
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
  return [general(`the run did not leave the cluster as it found it: ${first}${more}`)];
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

function shortfallsOfCheck(check: CheckResult, { notApplicable }: Declaration, { blockers }: Decision): Shortfall[] {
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
      return [general(`${id} failed: ${reason}`)];
    case 'known-bug':
      return blockers
        .filter(({ checks }) => checks.includes(id))
        .map(({ name, text }) => general(`${id} shows the known bug ${name}: ${text}`));
  }
}

/** An operator's area may also hold checks of the cluster alone, but those cannot stand in for the operator. */
function shortfallsOfOperator(area: string, checks: CheckResult[]): Shortfall[] {
  const ran = checks.filter(({ verdict }) => verdict !== 'skipped');
  const standIns = ran.filter(({ subjectKind }) => subjectKind === 'reference-operator');
  if (standIns.length > 0) {
    return standIns.map(({ id }) => partial(`${id} ran against a reference operator, and a real one is required`));
  }
  if (ran.some(({ subjectKind }) => subjectKind === 'real-operator')) return [];
  return [partial(`a real operator is required, and no check of ${area} ran against one`)];
}

function worstResult(results: AreaCertification['result'][]): CertificationResult {
  if (results.includes('not-certified')) return 'not-certified';
  return results.includes('partial') ? 'partial' : 'certified';
}

function notCertified(reason: string): Shortfall {
  return { atBest: 'not-certified', reason };
}

function general(reason: string): Shortfall {
  return { ...notCertified(reason), isGeneral: true };
}

function partial(reason: string): Shortfall {
  return { atBest: 'partial', reason };
}
