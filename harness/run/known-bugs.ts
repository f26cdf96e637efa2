import { judgementsBrokenBy, type Check, type KnownBug } from '../author/check.ts';
import { Pod } from '../kube/kinds.ts';
import type { Recorder } from '../observe/recorder.ts';
import { listing } from '../results/releases.ts';
import type { ClusterIdentity, Judgement } from '../results/schema.ts';

/** The check's known bugs that list this cluster's release for a judgement. */
export function listedBugs(check: Check, judgement: string, identity: ClusterIdentity, recorder: Recorder): KnownBug[] {
  return (check.knownBugs ?? []).filter((bug) => {
    if (!judgementsBrokenBy(bug).includes(judgement)) return false;
    return bug.component === 'kubelet' ? listsKubelet(bug, identity, recorder) : listing(bug, identity.version);
  });
}

/** A kubelet's bug follows the nodes that the check's pods ran on. */
function listsKubelet(bug: KnownBug, { nodes }: ClusterIdentity, recorder: Recorder): boolean {
  const hosts = recorder.recordingsOf(Pod).flatMap(({ changes }) => changes.map(({ object }) => object.spec?.nodeName));
  const used = nodes.filter(({ name }) => hosts.includes(name));
  const listed = nodes.filter(({ kubeletVersion }) => listing(bug, kubeletVersion));
  if (used.length > 0) return used.some((node) => listed.includes(node));
  // The identity holds a sample of the nodes, which on a large cluster may leave those out.
  return nodes.length > 0 && listed.length === nodes.length;
}

export function backportNotes(judgements: Judgement[], isListed: (judgement: string) => boolean): string[] {
  return judgements
    .filter(({ name, verdict }) => verdict === 'pass' && isListed(name))
    .map(({ name }) => `"${name}" held on a release listed as affected; the fix may have been backported.`);
}
