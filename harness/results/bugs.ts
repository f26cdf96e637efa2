import semver from 'semver';
import { z } from 'zod';
import { kubernetesComponents, upstreamRelease } from './releases.ts';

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

export const milestoneSchema = z.strictObject({
  release: z.string().refine((text) => semver.valid(text) === text, 'expected a release such as 1.34.4'),
  grounds: z.enum(['read', 'dated']).describe('"dated": worked out from the date of a merge.'),
  source: z.url(),
});
export type Milestone = z.infer<typeof milestoneSchema>;

export const bugSchema = z.strictObject({
  id: z.string().regex(/^\S+$/, 'expected an id with no spaces, such as kubernetes#135628'),
  symptom: line,
  impact: z.enum(Object.keys(impacts) as (keyof typeof impacts)[]),
  hits: line,
  component: line,
  report: z.url(),
  fix: z.url().optional(),
  introduced: milestoneSchema.optional(),
  fixedIn: z.array(milestoneSchema).default([]).describe('At most one for each minor. X.Y.0 covers all later ones.'),
  workaround: line.optional(),
});
export type Bug = z.infer<typeof bugSchema>;

/** Only then are its releases those of Kubernetes. */
export function isOfKubernetes({ component }: Bug): boolean {
  return kubernetesComponents.some((name) => name === component);
}

function fixesOf({ fixedIn }: Bug): Milestone[] {
  return fixedIn.toSorted((one, other) => semver.compare(one.release, other.release));
}

/** The releases that have it, as a semver range. */
export function rangeOf(bug: Bug): string {
  const stretches: string[] = [];
  let from = bug.introduced?.release ?? '0.0.0';
  for (const { release } of fixesOf(bug)) {
    if (semver.lt(from, release)) stretches.push(`>=${from} <${release}`);
    if (semver.patch(release) === 0) return stretches.join(' || ').replace('>=0.0.0 ', '') || '<0.0.0';
    const nextMinor = `${semver.major(release)}.${semver.minor(release) + 1}.0`;
    if (semver.gt(nextMinor, from)) from = nextMinor;
  }
  return [...stretches, `>=${from}`].join(' || ').replace('>=0.0.0 ', '');
}

export function affects(bug: Bug, version: string): boolean {
  return isOfKubernetes(bug) && semver.satisfies(upstreamRelease(version) ?? '', rangeOf(bug));
}

/** The first later release that is free of it: a patch of the same minor, if there is one. */
export function nearestFix(bug: Bug, version: string): Milestone | undefined {
  const release = isOfKubernetes(bug) ? upstreamRelease(version) : undefined;
  return fixesOf(bug).find((fix) => release === undefined || semver.gt(fix.release, release));
}

export function byImpact(one: Bug, other: Bug): number {
  const order = Object.keys(impacts);
  return order.indexOf(one.impact) - order.indexOf(other.impact) || one.id.localeCompare(other.id, 'en');
}

/** Whether this is its id, its number, or one of its links. */
export function isCalled({ id, report, fix }: Pick<Bug, 'id' | 'report' | 'fix'>, name: string): boolean {
  const wanted = name.toLowerCase().replace(/^(https?:.*?)\/?(#.*)?$/, '$1');
  const names = [id, report, fix ?? report].map((one) => one.toLowerCase());
  return names.some((one) => one === wanted || /\d+$/.exec(one)?.[0] === wanted.replace(/^#/, ''));
}
