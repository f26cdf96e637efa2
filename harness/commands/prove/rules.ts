import { goesBy, lists } from '../../bugs/bugs.ts';
import { isOfBuild } from '../../bugs/measurements.ts';
import { compareReleases, upstreamRelease } from '../../bugs/releases.ts';
import { judgementsBrokenBy, type Check, type LoadedBug } from '../../check/check.ts';
import type { Fault } from '../../check/faults.ts';
import type { CheckResult, Judgement } from '../../results/schema.ts';
import { isRed } from '../../results/verdicts.ts';

export const proofLevels = ['release', 'fault', 'replay'] as const;
export type ProofLevel = (typeof proofLevels)[number];

export interface Proof {
  level: ProofLevel;
  judgements: string[];
  /** What was tried, in a few words. */
  how: string;
  /** Why it proves nothing. Absent if it holds. */
  problem?: string;
  /** This check is the green side of another's proof, and is never red itself. */
  twin?: true;
}

export interface CheckProof {
  id: string;
  proofs: Proof[];
  /** Judgements that ran, and that no proof showed red. */
  neverRed: string[];
}

/** What the plain runs gave: a check's result by release. */
export type ResultsByRelease = Map<string, CheckResult>;

/** The release on which to see a bug, and the one on which to see it absent. `releases` is in order of preference. */
export function releasesFor(bug: LoadedBug, releases: string[]): { red?: string; green?: string } {
  const { record, measured, measuredAbsent = [], twin } = bug;
  const having = (has: boolean): string[] =>
    releases.filter((one) => goesBy(record, one) && lists(record, one) === has);
  const among = (some: string[]) => (release: string) => some.some((one) => upstreamRelease(one) === release);
  // A record's measurements are never typed, so until one is of an upstream release, the proof is the first.
  const red = having(true).find(among(measured)) ?? (measured.every(isOfBuild) ? having(true)[0] : undefined);
  const free = having(false);
  const green = free.find(among(measuredAbsent)) ?? free.find((release) => isNewEnough(bug, release)) ?? free[0];
  return { red, green: twin ? red : green };
}

/** A release that is too old for a bug may be too old for its check too, which is then skipped and not green. */
export function isNewEnough({ measured, measuredAbsent = [] }: LoadedBug, release: string): boolean {
  const judged = [...measured, ...measuredAbsent];
  return judged.length === 0 || judged.some((one) => compareReleases(one, release) <= 0);
}

/** No release at hand has this bug, and one of its check's faults shows the same judgements at work. */
export function isLeftToFault({ faults = [] }: Check, bug: LoadedBug, releases: string[]): boolean {
  const broken = faults.flatMap(judgementsBrokenBy);
  return !releasesFor(bug, releases).red && judgementsBrokenBy(bug).every((name) => broken.includes(name));
}

export function releaseProof(
  bug: LoadedBug,
  releases: string[],
  own: ResultsByRelease,
  twin?: ResultsByRelease,
): Proof {
  const judgements = judgementsBrokenBy(bug);
  const { red, green } = releasesFor(bug, releases);
  if (!red)
    return { level: 'release', judgements, how: 'a release', problem: 'no release at hand is in its measured range' };
  if (!green)
    return { level: 'release', judgements, how: `red on ${red}`, problem: 'it has no fixed release and no twin' };
  const how = `red on ${red}, ${bug.twin ? `and its twin ${bug.twin} green` : `green on ${green}`}`;
  const problem =
    notRed(own.get(red), judgements, `on ${red}`, ({ verdict }) => verdict === 'known-bug') ??
    notGreen((bug.twin ? twin : own)?.get(green), judgements, bug.twin ? 'in the twin' : `on ${green}`);
  return { level: 'release', judgements, how, problem };
}

export function faultProof(fault: Fault, plain: CheckResult | undefined, faulted: CheckResult | undefined): Proof {
  const judgements = judgementsBrokenBy(fault);
  const showsTheFault = (judgement: Judgement): boolean => isShown(judgement, fault.shows);
  const alreadyRed = plain?.judgements.filter(({ verdict }) => isRed(verdict)).map(({ name }) => name);
  const problem =
    notGreen(plain, judgements, 'without the fault') ??
    notRed(faulted, judgements, 'with the fault', showsTheFault, alreadyRed);
  return { level: fault.level, judgements, how: fault.name, problem };
}

/** What was done to get a violation other than the bug itself. */
export interface SignatureTrial {
  /** The run with the bug's lookalike, on the release that has the bug. */
  lookalike?: CheckResult;
  /** On the green side, the judgements whose signature was true though they held. */
  looseSignatures: string[];
}

/** Adds to a release's proof that the signature tells the bug from some other violation, which stays `fail`. */
export function withSignatureTried(proof: Proof, bug: LoadedBug, trial: SignatureTrial): Proof {
  const loose = proof.judgements.find((name) => trial.looseSignatures.includes(name));
  if (bug.lookalike) {
    const { name, breaks, shows } = bug.lookalike;
    const where = `when ${name}`;
    const names = judgementsBrokenBy({ breaks });
    const excused = trial.lookalike?.judgements.find((one) => names.includes(one.name) && one.verdict === 'known-bug');
    const problem = excused
      ? `the signature of "${excused.name}" also excuses it ${where}`
      : notRed(trial.lookalike, names, where, (judgement) => isShown(judgement, shows));
    return { ...proof, how: `${proof.how}; fail ${where}`, problem: proof.problem ?? problem };
  }
  const problem = loose && `the signature of "${loose}" is true where the rule holds, so it would excuse any violation`;
  // A twin's scene is another one, in which even a signature that says nothing of the violation may be false.
  const how = bug.twin ? 'it has no lookalike to try its signature on' : 'its signature is false there';
  return { ...proof, how: `${proof.how}; ${how}`, problem: proof.problem ?? problem };
}

function isShown({ reason, lastSeen }: Judgement, shows: RegExp): boolean {
  return `${reason}\n${lastSeen}`.search(shows) >= 0;
}

/** A twin has no bug of its own: it stands or falls with the proof whose judgements it shares. */
export function twinProofs(twin: Check, proven: { id: string; bug: LoadedBug; proof: Proof }[]): Proof[] {
  return proven
    .filter(({ bug }) => bug.twin === twin.id)
    .map(({ id, proof }) => ({ ...proof, how: `the green twin of ${id}`, twin: true }));
}

export function summarise(id: string, proofs: Proof[], plain: ResultsByRelease): CheckProof {
  const seenRed = new Set(proofs.flatMap(({ problem, twin, judgements }) => (problem || twin ? [] : judgements)));
  const ran = [...plain.values()].flatMap(({ judgements }) => judgements.map(({ name }) => name));
  return { id, proofs, neverRed: [...new Set(ran)].filter((name) => !seenRed.has(name)) };
}

export function isProven({ proofs }: CheckProof): boolean {
  return proofs.length > 0 && proofs.every(({ problem }) => problem === undefined);
}

function notGreen(result: CheckResult | undefined, names: string[], where: string): string | undefined {
  if (!result) return `it did not run ${where}`;
  for (const name of names) {
    const judged = result.judgements.filter((judgement) => judgement.name === name);
    if (judged.length === 0) return `"${name}" was not judged ${where} (${result.verdict}: ${result.reason})`;
    const bad = judged.find(({ verdict }) => verdict !== 'pass');
    if (bad) return `"${name}" was ${bad.verdict} ${where}: ${bad.reason}`;
  }
  return undefined;
}

function notRed(
  result: CheckResult | undefined,
  names: string[],
  where: string,
  isTheBug: (judgement: Judgement) => boolean,
  excused: string[] = [],
): string | undefined {
  if (!result) return `it did not run ${where}`;
  const red = result.judgements.filter(({ verdict }) => isRed(verdict));
  for (const name of names) {
    const judgement = [...red, ...result.judgements].find((one) => one.name === name);
    if (!judgement) return `"${name}" was not judged ${where} (${result.verdict}: ${result.reason})`;
    if (judgement.verdict === 'pass') return `"${name}" passed ${where}`;
    if (judgement.verdict === 'inconclusive') return `"${name}" was inconclusive ${where}: ${judgement.reason}`;
    if (!isTheBug(judgement)) return `"${name}" was red ${where} for another reason: ${judgement.reason}`;
  }
  const stray = red.find(({ name, verdict }) => verdict === 'fail' && !names.includes(name) && !excused.includes(name));
  return stray && `"${stray.name}" was also red ${where}: ${stray.reason}`;
}
