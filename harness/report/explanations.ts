// What the reports say in words, for someone who has not read the docs.
import { impacts, isOfKubernetes, nearestFix, type Bug, type Milestone } from '../bugs/bugs.ts';
import { minorOf } from '../bugs/minors.ts';
import { upstreamRelease } from '../bugs/releases.ts';
import type { FoundBug } from '../results/found-bugs.ts';
import type { CheckResult, ClusterIdentity, Judgement } from '../results/schema.ts';

export function whatHappened({ observed, reason }: Judgement): string {
  return observed ?? reason ?? 'it was not so';
}

const terms: [used: RegExp, meaning: string][] = [
  [
    /\bcontrols?\b(?![- ]plane)/,
    'A control is other work for the same component, sent to show that the component is alive.',
  ],
  [/\bscene\b/, 'The scene is what a check sets up before it judges.'],
  [/\brecord\b/, 'The record is every change that the check watched.'],
  [/\bsubject\b/, 'A subject is an object or a value that a check looks at.'],
];

/** The meaning of each of our own words that this check's messages use. */
export function termsIn({ reason, judgements, timeline }: CheckResult): string[] {
  const text = [reason, ...judgements.map((one) => one.reason), ...timeline.lanes.map(({ name }) => name)].join('\n');
  return terms.filter(([used]) => used.test(text)).map(([, meaning]) => meaning);
}

export function impactText({ impact, hits }: Pick<Bug, 'impact' | 'hits'>): string {
  return `${impacts[impact]}. ${hits}`;
}

const impactWords: Record<Bug['impact'], [one: string, several: string]> = {
  'data-loss': ['loses data', 'lose data'],
  outage: ['causes an outage', 'cause outages'],
  stuck: ['gets something stuck', 'get something stuck'],
  misbehaviour: ['causes wrong behaviour', 'cause wrong behaviour'],
  misreport: ['gives wrong status or signals', 'give wrong status or signals'],
  nuisance: ['is a nuisance', 'are nuisances'],
};

/** What so many bugs of this impact do, as in "cause outages". */
export function effectOf(impact: Bug['impact'], count: number): string {
  return impactWords[impact][count === 1 ? 0 : 1];
}

export function milestoneText({ release, grounds }: Milestone): string {
  return grounds === 'dated' ? `about ${release}` : release;
}

/** Which release to move to from this one. */
export function fixText(bug: Bug, version: string): string {
  const fix = nearestFix(bug, version);
  if (!fix) return 'no release is known to have a fix';
  const release = isOfKubernetes(bug) && upstreamRelease(version);
  if (!release) return `${bug.component} ${milestoneText(fix)}`;
  const minor = minorOf(release);
  return [
    milestoneText(fix),
    ...(minorOf(fix.release) === minor ? [] : [`no ${minor} patch is known to have it`]),
    ...(bug.fixBrought ? [`see also ${bug.fixBrought.join(' and ')}, which the fix brought`] : []),
  ].join('; ');
}

/** The version of the part of the cluster that has this bug. */
export function releaseWith(record: Pick<Bug, 'component'> | undefined, cluster: ClusterIdentity): string {
  const kubelets = cluster.nodes.map(({ kubeletVersion }) => kubeletVersion).toSorted();
  return (record?.component === 'kubelet' && kubelets[0]) || cluster.version;
}

/** The lines under a bug's symptom, by label. Its links and checks are each format's own business. */
export function factsOf(
  { record, verdict, sightings }: FoundBug,
  cluster: ClusterIdentity,
): [label: string, text: string][] {
  const { check, judgement } = sightings[0] ?? {};
  if (!check || !judgement) return [];
  const version = releaseWith(record, cluster);
  const facts = {
    Seen: whatHappened(judgement),
    Rule: !record && check.rule,
    Judged: check.subjectKind !== 'cluster' && check.subject,
    'Written for': !record && check.bugs?.map(({ symptom }) => symptom).join('; '),
    Impact: record && impactText(record),
    'Fixed in':
      record &&
      (verdict === 'fail' || !record.listed
        ? `${version} should not have this bug, so it is back or was never fixed there`
        : fixText(record, version)),
    Note: record?.note,
    Workaround: record?.workaround,
  };
  return Object.entries(facts).flatMap(([label, text]) => (text ? [[label, text] as [string, string]] : []));
}

export const absentLead = 'Listed for this release, but not seen (the fix may have been backported)';

export const secondAttemptsLead = 'Inconclusive at first, and judged at a second attempt';
