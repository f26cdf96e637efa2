import type { BugData } from '../../bugs/best-patch.ts';
import { affects, byImpact, isOfKubernetes, mayAffect, nearestFix, type Bug } from '../../bugs/bugs.ts';
import { beyondTheData } from '../../bugs/known-releases.ts';
import { asOf, type ScanTest } from '../../check/symptom.ts';
import { Node } from '../../kube/kinds.ts';
import { outcomeOf } from './outcome.ts';
import type { Question } from './question.ts';
import { isBrought, isThere, type Has, type Outcome, type Scan, type Standing } from './result.ts';
import { search, type Search } from './search.ts';
import { isClusterWide, keyOf, type Gap, type Source } from './source.ts';
import { releaseOf, versionLookups, versionsOf, type Versions } from './versions.ts';
import { nameOf } from './workloads.ts';

export function scan(source: Source, records: BugData, tests: ScanTest[], question: Question = {}): Promise<Scan> {
  return asOf(
    () => source.now(),
    async () => {
      const bugs = records.bugs.toSorted(byImpact);
      const inScope = tests.filter((test) => !source.namespace || ![test.kind].flat().every(isClusterWide));
      const found = await search(source, worthRunning(inScope, bugs, source, question), versionLookups(source));
      const versions = versionsOf(source, found, question.kubernetes);
      const result = emptyScan(source, found, versions, question);
      for (const bug of bugs) {
        const standing = standingOf(bug, versions, question.to);
        const own = inScope.filter((test) => test.bug === bug.id && applies(test, standing, found));
        const outcome = await addOutcomes(result, own, standing, found, source);
        if (!isThere(standing) && !isBrought(standing)) continue;
        const untested = whyUntested(bug, tests, inScope);
        if (outcome || isOfKubernetes(bug))
          result.searched.push({ bug: bug.id, impact: bug.impact, outcome: outcome ?? untested, ...standing });
        result.knownBugs.push(...knownBugsOf(bug, versions));
      }
      const releases = new Set(
        [versions.version, ...versions.kubelets, question.to].flatMap((one) => releaseOf(one) ?? []),
      );
      if (records.coverage)
        result.notes.push(...[...releases].flatMap((one) => beyondTheData(records.coverage, one) ?? []));
      addUnknownVersions(result, bugs, versions, found, source);
      for (const reason of found.damage)
        addGap(
          result,
          { cause: 'failed', reason },
          tests.map(({ bug }) => bug),
        );
      return result;
    },
  );
}

/** A kind is not listed only for a bug of the control plane that neither release has. */
function worthRunning(tests: ScanTest[], bugs: Bug[], source: Source, { kubernetes, to }: Question): ScanTest[] {
  const version = kubernetes ?? source.version;
  return tests.filter((test) => {
    const bug = bugs.find(({ id }) => id === test.bug);
    if (!bug || !test.isExposure || !releaseOf(version) || isOfNodes(bug)) return true;
    const standing = standingOf(bug, { version, kubelets: [] }, to);
    return isThere(standing) || isBrought(standing);
  });
}

const isOfNodes = ({ component }: Bug): boolean => component === 'kubelet';

function versionsWith(bug: Bug, { version, kubelets }: Omit<Versions, 'notes'>): string[] {
  return (isOfNodes(bug) ? kubelets : [version ?? '']).filter(releaseOf);
}

function standingOf(bug: Bug, versions: Omit<Versions, 'notes'>, to: string | undefined): Standing {
  const has = (releases: string[]): Has => {
    // Nothing tells which release of an operator runs.
    if (!isOfKubernetes(bug)) return 'maybe';
    if (releases.some((one) => affects(bug, one))) return 'yes';
    return releases.some((one) => mayAffect(bug, one)) ? 'maybe' : 'no';
  };
  const own = versionsWith(bug, versions);
  return { now: own.length > 0 || !isOfKubernetes(bug) ? has(own) : 'unknown', ...(to && { afterUpgrade: has([to]) }) };
}

function applies(test: ScanTest, standing: Standing, { isManifests }: Search): boolean {
  if (!test.isExposure) return !isManifests && (!test.onlyWhereListed || standing.now === 'yes');
  return isBrought(standing) || (isThere(standing) && !test.onlyOnUpgrade);
}

function whyUntested({ id, notInObjects }: Bug, all: ScanTest[], inScope: ScanTest[]): Outcome {
  const isAmong = (tests: ScanTest[]): boolean => tests.some(({ bug, isExposure }) => bug === id && isExposure);
  // It has a test, for an upgrade that is over.
  if (isAmong(inScope)) return 'none-exposed';
  if (isAmong(all)) return 'cluster-wide';
  return notInObjects ? 'not-in-objects' : 'no-test';
}

/** Runs one bug's tests to their end. Nothing, if they found no symptom and none tests exposure. */
async function addOutcomes(
  result: Scan,
  tests: ScanTest[],
  standing: Standing,
  found: Search,
  source: Source,
): Promise<Outcome | undefined> {
  const outcomes = new Set<Outcome>();
  const named = new Set<string>();
  for (const test of tests) {
    const { bug, shows, isExposure } = test;
    const { suspects, gaps } = await outcomeOf(test, found, source);
    for (const gap of gaps) addGap(result, gap, [bug]);
    if (gaps.length > 0) outcomes.add('unseen');
    if (isExposure) outcomes.add('none-exposed');
    if (suspects.length > 0) outcomes.add(isExposure ? 'exposed' : 'hit');
    const sightings = suspects.map(({ object }) => ({ object, workload: found.workloadOf(object) }));
    for (const { object, workload } of sightings.toSorted((a, b) =>
      nameOf(a.workload) < nameOf(b.workload) ? -1 : 1,
    )) {
      const file = found.isManifests ? found.fileOf(object) : undefined;
      if (!isExposure) result.findings.push({ bug, object, shows, workload });
      else if (named.size < named.add(`${nameOf(workload)} ${file}`).size)
        result.exposed.push({ bug, object: workload, shows, file, ...standing });
    }
  }
  return (['hit', 'exposed', 'unseen', 'none-exposed'] as const).find((outcome) => outcomes.has(outcome));
}

function addGap({ unseen }: Scan, gap: Gap, bugs: string[]): void {
  const known = unseen.find(({ reason }) => reason === gap.reason);
  if (known) known.bugs = [...new Set([...known.bugs, ...bugs])];
  else unseen.push({ ...gap, bugs: [...new Set(bugs)] });
}

function knownBugsOf(bug: Bug, versions: Versions): Scan['knownBugs'] {
  const { id, symptom, impact, component } = bug;
  return versionsWith(bug, versions)
    .filter((version) => affects(bug, version))
    .map((version) => ({ bug: id, symptom, impact, component, version, nearestFix: nearestFix(bug, version) ?? null }));
}

function addUnknownVersions(result: Scan, bugs: Bug[], versions: Versions, found: Search, source: Source): void {
  const idsOf = (some: Bug[]): string[] => some.filter(isOfKubernetes).map(({ id }) => id);
  const remedy = 'so its bugs are not known. Give the release with --kubernetes, such as --kubernetes 1.34.3.';
  const { version, kubelets } = versions;
  // Manifests are for no cluster in particular, so the release that they are going to is enough.
  if (!version && found.isManifests && result.to) return;
  if (!releaseOf(version)) {
    const what = version
      ? `The version "${version}" names no release`
      : `${source.name} does not say the cluster's version`;
    return addGap(result, { cause: 'failed', reason: `${what}, ${remedy}` }, idsOf(bugs));
  }
  for (const kubelet of kubelets.filter((one) => !releaseOf(one))) {
    const reason = `A kubelet's version, "${kubelet}", names no release, ${remedy}`;
    addGap(result, { cause: 'failed', reason }, idsOf(bugs.filter(isOfNodes)));
  }
  const nodes = found.gaps.get(keyOf(Node));
  if (!nodes || found.isManifests) return;
  if (!found.counts.Node) result.notes.push(`No node was seen, so the kubelets are taken to be at ${version} too.`);
  if (!source.namespace) addGap(result, nodes, idsOf(bugs.filter(isOfNodes)));
}

function emptyScan(source: Source, found: Search, versions: Versions, { to, notes = [] }: Question): Scan {
  const { name, context, isLive, namespace } = source;
  return {
    server: name,
    context,
    source: isLive ? 'cluster' : found.isManifests ? 'manifests' : 'dump',
    version: versions.version ?? null,
    platform: versions.platform,
    namespace,
    capturedAt: isLive || found.isManifests ? undefined : new Date(source.now()).toISOString().replace('.000', ''),
    to,
    read: found.counts,
    findings: [],
    exposed: [],
    knownBugs: [],
    searched: [],
    unseen: [],
    notes: [...notes, ...versions.notes, ...found.notes],
  };
}
