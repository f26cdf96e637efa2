import semver from 'semver';

/** Those that a release of Kubernetes is made of. */
export const releasedComponents = [
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'kubelet',
  'kube-proxy',
] as const;

/** Their releases are OpenShift's, which MicroShift shares. */
export const openShiftComponents = ['openshift', 'microshift'] as const;

/** Those whose bugs a check can know, as a run can tell their release. */
export const checkedComponents = [...releasedComponents, ...openShiftComponents, 'containerd'] as const;

/** The release that a vendor's version, such as v1.33.4+k3s1, was made from. */
export function upstreamRelease(version: string): string | undefined {
  // semver would take "-gke.1" for a pre-release, and its coerce() finds a version in almost any text.
  return /^v?((?:(?:0|[1-9]\d{0,4})\.){2}(?:0|[1-9]\d{0,4}))(?:[-+].*)?$/.exec(version.trim())?.[1];
}

const parsed = new Map<string, [major: number, minor: number, patch: number]>();

/** Kept, since semver parses its arguments anew at every call, and advice compares some 100,000 pairs. */
export function numbersOf(release: string): [major: number, minor: number, patch: number] {
  let numbers = parsed.get(release);
  if (!numbers) parsed.set(release, (numbers = [semver.major(release), semver.minor(release), semver.patch(release)]));
  return numbers;
}

/** A number that grows with the release of Kubernetes. A pre-release counts as its release. */
export function rankOf(release: string): number {
  const [major, minor, patch] = numbersOf(release);
  return (major * 1e5 + minor) * 1e5 + patch;
}

/** Oldest first. */
export function compareReleases(one: string, other: string): number {
  const [a, b] = [numbersOf(one), numbersOf(other)];
  return a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
}

/** The X.Y.0 of this release's minor, or of the minor that is so many later. */
export function startOfMinor(release: string, later: number = 0): string {
  const [major, minor] = numbersOf(release);
  return `${major}.${minor + later}.0`;
}
