import { Pod } from '../kube/kinds.ts';
import { listing } from '../results/releases.ts';
import type { ClusterIdentity, Judgement } from '../results/schema.ts';
import { judgementsBrokenBy, type Check, type KnownBug } from './check.ts';
import type { Recorder } from './recorder.ts';

/** The check's known bugs that list this cluster's release for a judgement. */
export function listedBugs(check: Check, judgement: string, identity: ClusterIdentity, recorder: Recorder): KnownBug[] {
  return (check.knownBugs ?? []).filter((bug) => {
    const versions = bug.component === 'kubelet' ? kubeletVersions(identity, recorder) : [identity.version];
    return judgementsBrokenBy(bug).includes(judgement) && versions.some((version) => listing(bug, version));
  });
}

/** A kubelet's bug follows the nodes that the check's pods ran on. */
function kubeletVersions({ nodes }: ClusterIdentity, recorder: Recorder): string[] {
  const hosts = recorder.recordings
    .filter(({ scope }) => scope.kind.kind === Pod.kind)
    .flatMap(({ changes }) => changes.map(({ object }) => (object as Pod).spec?.nodeName));
  const used = nodes.filter(({ name }) => hosts.includes(name));
  // The identity holds a sample of the nodes, which on a large cluster may leave those out.
  return (used.length > 0 ? used : nodes).map(({ kubeletVersion }) => kubeletVersion);
}

export function backportNotes(judgements: Judgement[], isListed: (judgement: string) => boolean): string[] {
  return judgements
    .filter(({ name, verdict }) => verdict === 'pass' && isListed(name))
    .map(({ name }) => `"${name}" held on a release listed as affected; the fix may have been backported.`);
}
