import { redact } from '../base/redaction.ts';
import { isOfKubernetes, lists, type Bug } from '../bugs/bugs.ts';
import { minors } from '../bugs/minors.ts';
import { judgementsBrokenBy, type LoadedBug, type LoadedCheck } from '../check/check.ts';
import { Pod } from '../kube/kinds.ts';
import type { Recorder } from '../observe/recorder.ts';
import { declaredBugsShown, explains, type DeclaredBug } from '../results/declared-bugs.ts';
import type { CitedBug, ClusterIdentity, Judgement } from '../results/schema.ts';

type ClusterNode = ClusterIdentity['nodes'][number];

const nodeVersions: Partial<Record<string, (node: ClusterNode) => string>> = {
  kubelet: ({ kubeletVersion }) => kubeletVersion,
  'kube-proxy': ({ proxyVersion, kubeletVersion }) => proxyVersion ?? kubeletVersion,
  containerd: ({ runtime = '' }) => /^containerd:\/\/(.*)/.exec(runtime)?.[1] ?? '',
};

/** The check's known bugs that list this cluster's release for a judgement. */
export function listedBugs(
  check: LoadedCheck,
  judgement: string,
  identity: ClusterIdentity,
  recorder: Recorder,
): LoadedBug[] {
  return (check.knownBugs ?? []).filter(({ breaks, record: bug }) => {
    if (!judgementsBrokenBy({ breaks }).includes(judgement)) return false;
    const versionOn = nodeVersions[bug.component];
    if (versionOn) return listsNodes(identity.nodes, recorder, (node) => lists(bug, versionOn(node)));
    if (bug.component === 'microshift' && !identity.microshift) return false;
    if (!isOfKubernetes(bug)) return lists(bug, identity.openshift ?? '');
    return lists(bug, identity.version) || isEmulated(bug, identity);
  });
}

/** The check's records, each with whether this run saw its bug. `signed` names what broke with its signature true. */
export function citedBugs(
  { bugs = [], knownBugs = [] }: LoadedCheck,
  { judgements, signed }: { judgements: Judgement[]; signed: string[] },
  listedFor: (judgement: string) => LoadedBug[],
): CitedBug[] {
  return bugs.map((record) => {
    const isIt = ({ bug }: LoadedBug): boolean => bug === record.id;
    const breaks = knownBugs.filter(isIt).flatMap(judgementsBrokenBy);
    // Where two bugs break one judgement, the one that lists this release is the one that showed.
    const shownBy = breaks.filter(
      (name) => signed.includes(name) && (listedFor(name).length === 0 || listedFor(name).some(isIt)),
    );
    const held = (name: string): boolean => {
      const verdicts = judgements.filter((one) => one.name === name).map(({ verdict }) => verdict);
      return verdicts.length > 0 && verdicts.every((verdict) => verdict === 'pass');
    };
    const absent = breaks.length > 0 && breaks.every(held) ? 'absent' : undefined;
    return {
      ...record,
      listed: breaks.flatMap(listedFor).some(isIt),
      seen: shownBy.length > 0 ? 'present' : absent,
      shownBy,
    };
  });
}

/** Emulation brings back a minor's feature gates, and with them the bugs that no patch of that minor could fix. */
function isEmulated(bug: Bug, { emulatedVersion = '' }: ClusterIdentity): boolean {
  return lists(bug, minors[emulatedVersion]?.newest ?? '');
}

/** A bug of a node's own programs follows the nodes that the check's pods ran on. */
function listsNodes(nodes: ClusterNode[], recorder: Recorder, hasIt: (node: ClusterNode) => boolean): boolean {
  const hosts = recorder.recordingsOf(Pod).flatMap(({ changes }) => changes.map(({ object }) => object.spec?.nodeName));
  const used = nodes.filter(({ name }) => hosts.includes(name));
  if (used.length > 0) return used.some(hasIt);
  // With no pod on a known node, as after a scale-up, only a bug that every usable node has is an excuse.
  const usable = nodes.filter(({ obstacle }) => !obstacle);
  return usable.length > 0 && usable.every(hasIt);
}

/** A declared bug is matched to the redacted text, which the user copied from and a certification goes by. */
function asStored<T extends Pick<Judgement, 'lastSeen'>>(judgement: T): T {
  return { ...judgement, lastSeen: redact(judgement.lastSeen ?? '') };
}

export function declaredReports(judgements: Judgement[], bugs: DeclaredBug[]): string[] {
  return declaredBugsShown(bugs, judgements.map(asStored)).map(({ report }) => report);
}

export function declaredBugFor(
  violation: Omit<Judgement, 'verdict'>,
  bugs: DeclaredBug[] = [],
): DeclaredBug | undefined {
  return bugs.find((bug) => explains(bug, asStored(violation)));
}

/** Why a bug that the config declares did not apply. A judgement's name can be checked only once the body has run. */
export function declaredBugNotes(judgements: Judgement[], bugs: DeclaredBug[]): string[] {
  if (judgements.length === 0) return [];
  return bugs.flatMap(({ breaks, shows, report }) => {
    const verdicts = judgements.filter(({ name }) => name === breaks).map(({ verdict }) => verdict);
    const lead = `The config declares ${report} on "${breaks}"`;
    if (verdicts.length === 0) {
      return `${lead}, which never ran. Those that did: ${judgements.map(({ name }) => `"${name}"`).join(', ')}.`;
    }
    if (verdicts.includes('fail')) return `${lead}, but what was last seen does not contain "${shows}".`;
    return verdicts.every((verdict) => verdict === 'pass') ? `${lead}, which held; the bug may be fixed.` : [];
  });
}

export function backportNotes(judgements: Judgement[], isListed: (judgement: string) => boolean): string[] {
  return judgements
    .filter(({ name, verdict }) => verdict === 'pass' && isListed(name))
    .map(({ name }) => `"${name}" held, although upstream's release has the bug. The fix seems to be in this build.`);
}
