import semver from 'semver';
import { upstreamRelease } from '../../bugs/releases.ts';
import { lookup, type Lookup, type Suspect } from '../../check/symptom.ts';
import { kind, Node, Pod } from '../../kube/kinds.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { counted } from '../../report/wording.ts';
import type { Search } from './search.ts';
import type { Source } from './source.ts';

export interface Versions {
  /** The API server's, as it is spelled. The rest of the control plane is upgraded with it. */
  version?: string;
  platform?: string;
  /** Each that a node in service has, or else the API server's. */
  kubelets: string[];
  notes: string[];
}

/** A build with no stamp calls itself v0.0.0. */
export function releaseOf(version: string | null | undefined): string | undefined {
  const release = semver.valid(upstreamRelease(version ?? ''));
  return release && semver.major(release) === 1 ? release : undefined;
}

function whyOutOfService({ metadata: { labels = {} }, spec, status }: Node): string | undefined {
  const isVirtual =
    labels.type === 'virtual-kubelet' ||
    spec?.taints?.some(({ key }) => key.startsWith('virtual-kubelet.io/')) ||
    /-vk-/.test(status?.nodeInfo?.kubeletVersion ?? '');
  if (isVirtual) return 'virtual';
  if (status?.conditions?.some(({ type, status: is }) => type === 'Ready' && is !== 'True')) return 'not Ready';
  return spec?.unschedulable ? 'cordoned' : undefined;
}

const nodes = lookup(Node, (node) => {
  const version = node.status?.nodeInfo?.kubeletVersion;
  const isControlPlane = 'node-role.kubernetes.io/control-plane' in (node.metadata.labels ?? {});
  return version ? { version, isControlPlane, out: whyOutOfService(node) } : undefined;
});

const apiServerImages = lookup(Pod, ({ metadata, spec }) =>
  metadata.namespace === 'kube-system' && metadata.labels?.component === 'kube-apiserver'
    ? /:(v\d[^@:]*)(@|$)/.exec(spec?.containers[0]?.image ?? '')?.[1]
    : undefined,
);

type OfOpenShift = KubeObject & {
  status?: { versions?: { name: string; version: string }[]; desired?: { version?: string } };
};
const apiServerOperands = lookup(
  kind<OfOpenShift>('config.openshift.io/v1', 'ClusterOperator'),
  ({ metadata, status }) =>
    metadata.name === 'kube-apiserver' && status?.versions?.find(({ name }) => name === 'kube-apiserver')?.version,
);
const openShiftReleases = lookup(
  kind<OfOpenShift>('config.openshift.io/v1', 'ClusterVersion'),
  ({ status }) => status?.desired?.version,
);

/** Few dumps have the API server's own word on its version. */
export function versionLookups({ isLive }: Source): Lookup[] {
  return isLive ? [nodes] : [nodes, apiServerImages, apiServerOperands, openShiftReleases];
}

export function versionsOf(source: Source, found: Search, given: string | undefined): Versions {
  const noted = <Note>(one: Lookup<Note>): Suspect<Note>[] => found.keptBy(one).suspects as Suspect<Note>[];
  const all = noted(nodes).map(({ object, clue }) => ({ name: object.name, ...clue }));
  const real = all.filter(({ out }) => out !== 'virtual');
  const inService = real.some(({ out }) => !out) ? real.filter(({ out }) => !out) : real;
  const controlPlane = inService.some((node) => node.isControlPlane)
    ? inService.filter((node) => node.isControlPlane)
    : inService;
  const ofServers = [...noted(apiServerOperands), ...noted(apiServerImages)].map(({ clue }) => clue);
  const stated = source.version ?? commonest(ofServers.filter(releaseOf));
  const version = given ?? stated ?? commonest(controlPlane.map((node) => node.version));

  const notes: string[] = [];
  if (!given && !stated && version)
    notes.push(`The API server is taken to be at its nodes' version, ${version}. If it is not, give --kubernetes.`);
  if (given && releaseOf(stated) && releaseOf(stated) !== releaseOf(given))
    notes.push(`The API server's version is ${stated}, and --kubernetes ${given} is used in its place.`);
  const own = [...new Set(inService.map((node) => node.version))];
  const placed = [...new Set(own.map((one) => (releaseOf(one) ? one : (given ?? one))))];
  const kubelets = placed.length > 0 || !version ? placed : [version];
  const leftOut = all.filter((node) => ![...own, ...kubelets].includes(node.version));
  if (leftOut.length > 0) {
    const examples = leftOut.slice(0, 3).map((node) => `${node.name} (${node.out}, ${node.version})`);
    notes.push(
      `The bugs of ${counted(leftOut.length, 'node')} with another version are left out: ${examples.join(', ')}.`,
    );
  }
  const openShift = noted(openShiftReleases)[0]?.clue;
  return {
    version,
    platform: source.platform ?? (openShift && `OpenShift ${openShift}`),
    kubelets,
    notes,
  };
}

/** Of those that tie, the first. */
function commonest(versions: string[]): string | undefined {
  const count = (version: string): number => versions.filter((one) => one === version).length;
  return [...new Set(versions)].toSorted((one, other) => count(other) - count(one))[0];
}
