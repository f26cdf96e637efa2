// What a scan says, whatever the format.
import { patchesOf } from '../../bugs/best-patch.ts';
import { affects, byImpact, isOfKubernetes, type Bug } from '../../bugs/bugs.ts';
import { minorOf } from '../../bugs/minors.ts';
import { fixText } from '../../report/explanations.ts';
import { counted } from '../../report/wording.ts';
import type { Impact } from '../../results/policy.ts';
import { blockers, isBrought, isThere, type Outcome, type Scan } from './result.ts';
import { releaseOf } from './versions.ts';
import { nameOf } from './workloads.ts';

/** One bug, with the objects that it hits or would hit. */
export interface Case {
  bug: Bug;
  /** By what is the matter with them. */
  objects: Map<string, string[]>;
  /** Which releases have it, and where to go. */
  releases: string;
  isCertain: boolean;
}

export interface Section {
  name: 'hit' | 'brought' | 'exposed';
  title: string;
  cases: Case[];
}

export function sectionsOf(scan: Scan, records: Bug[]): Section[] {
  const bugs = records.toSorted(byImpact);
  const casesOf = (lines: { bug: string; shows: string; name: string }[], release?: string): Case[] =>
    bugs
      .flatMap((bug): Case[] => {
        const objects = new Map<string, string[]>();
        for (const { bug: id, shows, name } of lines) {
          if (id !== bug.id) continue;
          if (!objects.has(shows)) objects.set(shows, []);
          objects.get(shows)?.push(name);
        }
        return objects.size > 0 ? [{ bug, objects, ...releasesOf(bug, scan, release) }] : [];
      })
      .toSorted((one, other) => Number(other.isCertain) - Number(one.isCertain));
  const exposed = scan.exposed.map((one) => ({
    ...one,
    name: nameOf(one.object) + (one.file && one.file !== scan.server ? ` (${one.file})` : ''),
  }));
  const sections: Section[] = [
    { name: 'hit', title: 'Hit now', cases: casesOf(foldedFindings(scan)) },
    {
      name: 'brought',
      title: `Exposed ${releaseOf(scan.version) ? 'by the upgrade to' : 'on'} ${scan.to}`,
      cases: casesOf(exposed.filter(isBrought), scan.to),
    },
    { name: 'exposed', title: 'Exposed now', cases: casesOf(exposed.filter((one) => !isBrought(one))) },
  ];
  return sections.filter(({ cases }) => cases.length > 0);
}

/** One line for all the pods of a workload, with one of them to look at. */
function foldedFindings({ findings }: Scan): { bug: string; shows: string; name: string }[] {
  const groups = new Map<string, { first: Scan['findings'][number]; count: number }>();
  for (const finding of findings) {
    const key = [finding.bug, finding.shows, nameOf(finding.workload)].join();
    const { first = finding, count = 0 } = groups.get(key) ?? {};
    groups.set(key, { first, count: count + 1 });
  }
  return [...groups.values()].map(({ first: { bug, shows, object, workload }, count }) => {
    const own =
      nameOf(object) === nameOf(workload)
        ? ''
        : ` (${object.kind} ${object.name}${count > 1 ? ` and ${count - 1} more` : ''})`;
    return { bug, shows, name: nameOf(workload) + own };
  });
}

export function releasesOf(bug: Bug, scan: Scan, target: string | undefined): Pick<Case, 'releases' | 'isCertain'> {
  const release = target ?? scan.knownBugs.find((known) => known.bug === bug.id)?.version;
  if (!isOfKubernetes(bug)) return { releases: `Fixed in: ${fixText(bug, '')}.`, isCertain: true };
  const { now, afterUpgrade } = scan.searched.find((one) => one.bug === bug.id) ?? {};
  if (!release || !affects(bug, release)) {
    const releases =
      (target ? afterUpgrade : now) === 'maybe'
        ? `It was found in later releases, and no source says whether ${target ?? 'this one'} has it.`
        : 'This version is not listed with the bug, so the cause may be another.';
    return { releases: releases + (afterUpgrade === 'yes' ? ` ${scan.to} has it.` : ''), isCertain: false };
  }
  const patches = patchesOf(minorOf(release), null);
  const having = patches.filter((patch) => affects(bug, patch));
  const stretch =
    having.length === patches.length
      ? `all of ${minorOf(release)}`
      : [...new Set([having[0], having.at(-1)])].join(' to ');
  const upgrade = target || !afterUpgrade ? '' : ` The upgrade ${afterUpgrade === 'no' ? 'fixes' : 'leaves'} it.`;
  return { releases: `In ${stretch || release}. Fixed in: ${fixText(bug, release)}.${upgrade}`, isCertain: true };
}

export function headlineOf(scan: Scan, failOn?: Impact): string[] {
  const { findings, exposed, unseen, source, version, to } = scan;
  const tally = (some: { bug: string; name: string }[], verb: string): string =>
    `${counted(new Set(some.map(({ name }) => name)).size, 'object is', 'objects are')} ${verb} ${counted(new Set(some.map(({ bug }) => bug)).size, 'bug')}`;
  const named = exposed.map((one) => ({ ...one, name: nameOf(one.object) }));
  const [brought, now] = [named.filter(isBrought), named.filter((one) => !isBrought(one))];
  const hit = findings.map(({ bug, workload }) => ({ bug, name: nameOf(workload) }));
  const seen = unseen.length > 0 ? ' that was seen' : '';
  const isPlaced = scan.searched.some(isThere) || (version !== null && unseen.length === 0);
  const blocking = blockers(scan, failOn);
  return [
    source !== 'manifests' && (hit.length > 0 ? `${tally(hit, 'hit now by')}.` : `No object${seen} shows a symptom.`),
    to &&
      (brought.length > 0
        ? `On ${to}, ${tally(brought, 'exposed to')}${releaseOf(version) ? ' that the upgrade brings' : ''}.`
        : `No object${seen} is exposed to a tested bug that ${to} ${releaseOf(version) ? 'brings' : 'has'}.`),
    now.length > 0
      ? `${tally(now, to ? 'already exposed to' : 'exposed to')}.`
      : isPlaced && `No object${seen} is exposed${to ? ' today' : ''} to a bug that has a test.`,
    unseen.length > 0 && 'Not everything could be looked for.',
    blocking.length > 0 && `Blocked by --fail-on ${failOn}: ${blocking.join(', ')}.`,
  ].flatMap((sentence) => sentence || []);
}

export function subjectOf({ source, server, context, version, platform, namespace, read }: Scan): string {
  const kubernetes = version && (platform ? `${platform} (Kubernetes ${version})` : `Kubernetes ${version}`);
  const where =
    source === 'cluster'
      ? `${kubernetes} at ${server} (context ${context})`
      : `${source === 'dump' ? 'A dump' : 'Manifests'} in ${server}${(kubernetes ?? platform) ? `, ${source === 'dump' ? 'of' : 'for'} ${kubernetes ?? platform}` : ''}`;
  const total = Object.values(read).reduce((sum, count) => sum + count, 0);
  const pods = read.Pod ? `, ${read.Pod} of them pods` : '';
  return `${where}${namespace ? `, namespace ${namespace}` : ''}: ${counted(total, 'object')} read${pods}.`;
}

/** Each reason, with the bugs that it hid. Kinds that the files lack make one. */
export function gapsOf({ unseen, namespace }: Scan): {
  reasons: { reason: string; bugs: string[] }[];
  remedy?: string;
} {
  const pattern = /^The files have no (\w+)\.$/;
  const lacking = unseen.filter(({ reason }) => pattern.test(reason));
  const kinds = lacking.map(({ reason }) => reason.replace(pattern, '$1')).toSorted();
  const together = {
    reason: `The files have no ${kinds.join(', ')}.`,
    bugs: [...new Set(lacking.flatMap(({ bugs }) => bugs))],
  };
  const narrower = namespace ? '' : ' If you may read only one namespace, give --namespace.';
  return {
    reasons: [...unseen.filter((gap) => !lacking.includes(gap)), ...(kinds.length > 0 ? [together] : [])],
    remedy: unseen.some(({ cause }) => cause === 'forbidden')
      ? `docs/rbac-scan.yaml has the role that a scan needs.${narrower}`
      : undefined,
  };
}

export const outcomeWords: Record<Outcome, string> = {
  hit: 'hit now',
  exposed: 'with objects exposed',
  'none-exposed': 'with no object exposed',
  unseen: 'not looked for everywhere',
  'cluster-wide': 'about objects outside any namespace',
  'not-in-objects': 'that no object can show',
  'no-test': 'with no test of exposure',
};

/** What became of every bug that the cluster has, and of every one that the upgrade brings. */
export function countsOf({ searched, to, version }: Scan): { lead: string; bugs: Scan['searched'] }[] {
  const group = (
    bugs: Scan['searched'],
    lead: (count: string) => string,
  ): { lead: string; bugs: Scan['searched'] }[] =>
    bugs.length > 0 ? [{ lead: lead(counted(bugs.length, 'known bug')), bugs }] : [];
  return [
    ...group(
      searched.filter(({ now }) => now === 'yes'),
      (count) => `This cluster's versions have ${count}`,
    ),
    ...group(
      searched.filter(({ now }) => now === 'maybe'),
      (count) => `They may have ${count} whose start is not known`,
    ),
    ...group(searched.filter(isBrought), (count) =>
      version ? `${to} brings ${count}` : `${to} has or may have ${count}`,
    ),
  ];
}
