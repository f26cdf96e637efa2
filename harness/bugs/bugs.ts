import semver from 'semver';
import { z } from 'zod';
import {
  compareReleases,
  numbersOf,
  openShiftComponents,
  rankOf,
  releasedComponents,
  startOfMinor,
  upstreamRelease,
} from './releases.ts';

/** Worst first, each with the words that a report uses. */
export const impacts = {
  'data-loss': 'lost data',
  outage: 'an outage',
  stuck: 'something gets stuck',
  misbehaviour: 'wrong behaviour',
  misreport: 'wrong status or signals',
  nuisance: 'a nuisance',
} as const;

const line = z.string().trim().min(1);

export const releaseSchema = z
  .string()
  .refine((text) => semver.valid(text) === text, 'expected a release such as 1.34.4');

const idSchema = z.string().regex(/^\S+$/, 'expected an id with no spaces, such as kubernetes#135628');

export const milestoneSchema = z.strictObject({
  release: releaseSchema,
  grounds: z.enum(['read', 'dated']).describe('"dated": worked out from the date of a merge.'),
  source: z.url(),
  safeFrom: releaseSchema.optional().describe('Of a fix that brought another bug: the patch to go to instead.'),
});
export type Milestone = z.infer<typeof milestoneSchema>;

// Results store these as they are, and a stored format lets later releases add keys.
const turnsSchema = z.array(z.object(milestoneSchema.omit({ safeFrom: true }).shape)).optional();

export const bugSchema = z.strictObject({
  id: idSchema,
  symptom: line,
  impact: z.enum(Object.keys(impacts) as (keyof typeof impacts)[]),
  hits: line,
  component: line,
  report: z.url(),
  fix: z.url().optional(),
  aliases: z.array(idSchema).optional().describe('Its CVEs, and other reports and pull requests.'),
  introduced: milestoneSchema.optional(),
  alsoIntroduced: turnsSchema.describe('Where later minors got it from a pick of their own.'),
  startUnknown: z
    .boolean()
    .optional()
    .describe('No source says when it began. Minors before its oldest fix may have it.'),
  fixedIn: z.array(milestoneSchema).default([]).describe('At most one for each minor. X.Y.0 covers all later ones.'),
  revertedIn: turnsSchema.describe('Where the fix was taken out. X.Y.0 covers all later minors.'),
  fixBrought: z.array(idSchema).optional().describe('The bugs that came with its fix.'),
  note: line.optional(),
  workaround: line.optional(),
  notInObjects: line.optional().describe('Why no object can show that it would be hit, so that scan has no test.'),
});
export type Bug = z.infer<typeof bugSchema>;

/** Only then are its releases those of Kubernetes. */
export function isOfKubernetes({ component }: Pick<Bug, 'component'>): boolean {
  return releasedComponents.some((name) => name === component);
}

/** Whether a release that has this number is one of the bug's own product: Kubernetes' are 1.x, and OpenShift's later. */
export function goesBy({ component }: Pick<Bug, 'component'>, release: string): boolean {
  const components = numbersOf(release)[0] === 1 ? releasedComponents : openShiftComponents;
  return components.some((name) => name === component);
}

/** Whether a cluster that the suite starts can be of a release that has it, and of one that does not. */
export function isOfPlatform({ component }: Pick<Bug, 'component'>): boolean {
  return [...releasedComponents, ...openShiftComponents].some((name) => name === component);
}

const byRelease = (one: { release: string }, other: { release: string }): number =>
  compareReleases(one.release, other.release);

/** The oldest release that is known to have it. */
export function firstKnownOf({ introduced, startUnknown, fixedIn }: Bug): string {
  const oldestFix = fixedIn.toSorted(byRelease)[0]?.release;
  if (introduced || !startUnknown || !oldestFix) return introduced?.release ?? '0.0.0';
  // A fix shows only that the release before it had the bug. We take that release's whole minor.
  const [, minor, patch] = numbersOf(oldestFix);
  return startOfMinor(oldestFix, patch === 0 && minor > 0 ? -1 : 0);
}

interface Change {
  release: string;
  rank: number;
  has: boolean;
}

const byRank = (one: Change, other: Change): number => one.rank - other.rank;

/** Every release at which it comes or goes, oldest first. Of two at one release, the last counts. */
function changesOf(bug: Bug): Change[] {
  const start = firstKnownOf(bug);
  const at = (release: string, has: boolean): Change => ({ release, rank: rankOf(release), has });
  const own = [
    ...[{ release: start }, ...(bug.alsoIntroduced ?? [])].map(({ release }) => at(release, true)),
    ...bug.fixedIn.map(({ release }) => at(release, false)),
    ...(bug.revertedIn ?? []).map(({ release }) => at(release, true)),
  ].toSorted(byRank);
  // A minor is cut from the main branch, so it starts as that was, whatever the patches of the minor before did.
  const mainBranch = own.filter(({ release, has }) => numbersOf(release)[2] === 0 || (has && release === start));
  const minors = new Set(own.flatMap(({ release }) => [startOfMinor(release), startOfMinor(release, 1)]));
  const inherited = [...minors].map((release) => {
    const rank = rankOf(release);
    const hasOwnPick = bug.alsoIntroduced?.some((pick) => startOfMinor(pick.release) === release);
    return { release, rank, has: !hasOwnPick && (mainBranch.findLast((change) => change.rank <= rank)?.has ?? false) };
  });
  return [...inherited, ...own].toSorted(byRank);
}

/** The releases that are known to have it, as a semver range. */
export function rangeOf(bug: Bug): string {
  const stretches: string[] = [];
  let from: string | undefined;
  for (const [release, has] of new Map(changesOf(bug).map((change) => [change.release, change.has]))) {
    if (has) from ??= release;
    else if (from) {
      stretches.push(from === '0.0.0' ? `<${release}` : `>=${from} <${release}`);
      from = undefined;
    }
  }
  return [...stretches, ...(from ? [`>=${from}`] : [])].join(' || ') || '<0.0.0';
}

/** Choosing a patch asks about every record for every release. */
const histories = new WeakMap<Bug, { start: number; changes: Change[] }>();

/** "unknown": the release is older than all that is known of a bug whose start is not. */
export type Standing = 'has' | 'free' | 'unknown';

/** The release is of the bug's own component. */
export function standingIn(bug: Bug, release: string): Standing {
  let history = histories.get(bug);
  if (!history) histories.set(bug, (history = { start: rankOf(firstKnownOf(bug)), changes: changesOf(bug) }));
  const rank = rankOf(release);
  if (history.changes.findLast((change) => change.rank <= rank)?.has) return 'has';
  return bug.startUnknown && rank < history.start ? 'unknown' : 'free';
}

/** The version is of the bug's own component, which need not be a part of Kubernetes. */
export function lists(bug: Bug, version: string): boolean {
  const release = upstreamRelease(version);
  return release !== undefined && standingIn(bug, release) === 'has';
}

export function affects(bug: Bug, version: string): boolean {
  return isOfKubernetes(bug) && lists(bug, version);
}

/** Whether this version is older than all that is known of a bug whose start is not, so that it is neither in nor out. */
export function mayAffect(bug: Bug, version: string): boolean {
  const release = upstreamRelease(version);
  return isOfKubernetes(bug) && release !== undefined && standingIn(bug, release) === 'unknown';
}

/**
 * The first later release to go to: a patch of the same minor, if there is one. A fix that was reverted is passed over,
 * and one that brought another bug gives way to the patch that mended that.
 */
export function nearestFix(bug: Bug, version: string): Milestone | undefined {
  const release = isOfKubernetes(bug) ? upstreamRelease(version) : undefined;
  const fix = bug.fixedIn
    .toSorted(byRelease)
    .filter((one) => !bug.revertedIn?.some((revert) => undoes(revert, one)))
    .find((one) => release === undefined || compareReleases(one.release, release) > 0);
  return fix?.safeFrom ? { ...fix, release: fix.safeFrom } : fix;
}

function undoes(revert: Milestone, fix: Milestone): boolean {
  return startOfMinor(revert.release) === startOfMinor(fix.release) && semver.gt(revert.release, fix.release);
}

const worstFirst = Object.keys(impacts);

export function byImpact(one: Bug, other: Bug): number {
  return (
    worstFirst.indexOf(one.impact) - worstFirst.indexOf(other.impact) ||
    (one.id < other.id ? -1 : Number(one.id > other.id))
  );
}

type Named = Pick<Bug, 'id' | 'report'> & Partial<Pick<Bug, 'symptom' | 'fix' | 'aliases' | 'fixedIn'>>;

/** Its id, its aliases, a CVE in its symptom, and the links to its report, its fix and the fix's picks. */
function namesOf({ id, symptom = '', report, fix, aliases = [], fixedIn = [] }: Named): string[] {
  // The source of a release may also be a page of another project, whose number says nothing of this bug.
  const pulls = `${(fix ?? report).replace(/\/(pull|issues)\/\d+$/, '')}/pull/`;
  const picks = fixedIn.map(({ source }) => source).filter((source) => source.startsWith(pulls));
  const linked = aliases.flatMap((alias) => /#(\d+)$/.exec(alias)?.[1] ?? []).map((number) => pulls + number);
  const cves = symptom.match(/CVE-\d+-\d+/g) ?? [];
  return [...new Set([id, report, fix ?? report, ...aliases, ...cves, ...picks, ...linked])];
}

/** Whether this is one of its names, or the number in one. */
export function isCalled(bug: Named, name: string): boolean {
  const wanted = name.toLowerCase().replace(/^(https?:.*?)\/?(#.*)?$/, '$1');
  const project = /^.*#/.exec(bug.id.toLowerCase())?.[0] ?? '#';
  return namesOf(bug).some((known) => {
    const one = known.toLowerCase();
    // The last part of a CVE's id is not a number that anybody calls it by.
    const number = one.startsWith('cve-') ? undefined : /\d+$/.exec(one)?.[0];
    return one === wanted || (number !== undefined && [number, `#${number}`, project + number].includes(wanted));
  });
}
