import semver from 'semver';
import { EnvironmentError } from '../base/errors.ts';
import { minorOf } from '../bugs/minors.ts';
import { isStatus } from '../kube/errors.ts';
import { ConfigMap, kind, Namespace, Node, Pod } from '../kube/kinds.ts';
import type { KubeObject } from '../kube/objects.ts';
import type { KubeReader } from '../kube/reader.ts';
import type { ClusterIdentity } from '../results/schema.ts';
import { oldestRelease } from './releases.ts';
import type { Target } from './target.ts';

const ClusterVersion = kind<KubeObject & { status?: { desired?: { version?: string } } }>(
  'config.openshift.io/v1',
  'ClusterVersion',
);
const SecurityContextConstraints = kind('security.openshift.io/v1', 'SecurityContextConstraints');

/** OpenShift gives every namespace the user ids that its pods may have. */
const uidRange = 'openshift.io/sa.scc.uid-range';

export function listNodes(reader: KubeReader): Promise<Node[]> {
  return reader.list({ kind: Node, labelSelector: osLabel });
}

export const osLabel = 'kubernetes.io/os';

export function isLinux({ metadata }: Node): boolean {
  return metadata.labels?.[osLabel] === 'linux';
}

/** Who we are talking to. Only reads, and leaves out what the user may not see. */
export async function identify(
  reader: KubeReader,
  { provider, access, nodeImage, digests }: Target,
): Promise<ClusterIdentity> {
  const { gitVersion, emulationMajor, emulationMinor } = await reader.handshake();
  const [nodes = [], system] = await Promise.all([
    ifAllowed(listNodes(reader)),
    ifAllowed(reader.find({ kind: Namespace, name: 'kube-system' })),
  ]);
  const emulated = emulationMinor && minorOf(`${emulationMajor}.${emulationMinor}`);
  return {
    version: gitVersion,
    provider,
    server: reader.server,
    context: reader.context,
    inCluster: access.inCluster,
    uid: system?.metadata.uid,
    ...(await platformOf(reader, async () => system)),
    emulatedVersion: emulated && emulated !== minorOf(gitVersion) ? emulated : undefined,
    nodeImage,
    digests,
    nodes: nodes.filter(isLinux).map(({ metadata, status }) => ({
      name: metadata.name ?? '',
      kubeletVersion: status?.nodeInfo?.kubeletVersion ?? '',
      runtime: status?.nodeInfo?.containerRuntimeVersion || undefined,
    })),
  };
}

/** OpenShift or MicroShift, if it is one. `kubeSystem` gives that namespace, where the user may read it. */
export async function platformOf(
  reader: KubeReader,
  kubeSystem: () => Promise<Namespace | undefined>,
): Promise<Pick<ClusterIdentity, 'openshift' | 'microshift'> | undefined> {
  if (!(await reader.serves(SecurityContextConstraints))) return undefined;
  const system = await kubeSystem();
  // The CRD alone is often installed so that manifests written for OpenShift apply, and then nothing enforces it.
  if (system && !(uidRange in (system.metadata.annotations ?? {}))) return undefined;
  const [clusterVersion, microshift] = await Promise.all([
    ifAllowed(reader.find({ kind: ClusterVersion, name: 'version' })),
    ifAllowed(reader.find({ kind: ConfigMap, namespace: 'kube-public', name: 'microshift-version' })),
  ]);
  if (!microshift) return { openshift: clusterVersion?.status?.desired?.version ?? 'unknown' };
  return { openshift: microshift.data?.version ?? 'unknown', microshift: true };
}

/** By node, the tag of the image that runs kube-proxy, which is often upgraded apart from the rest. */
export async function proxyVersions(reader: KubeReader): Promise<Map<string | undefined, string | undefined>> {
  const lists = ['k8s-app', 'component'].map((label) =>
    ifAllowed(reader.list({ kind: Pod, namespace: 'kube-system', labelSelector: `${label}=kube-proxy` })),
  );
  const pods = (await Promise.all(lists)).flatMap((some) => some ?? []);
  return new Map(
    pods.map(({ spec }) => [
      spec?.nodeName,
      /:(v?\d+\.\d+\.\d+[^@/]*)(@|$)/.exec(spec?.containers[0]?.image ?? '')?.[1],
    ]),
  );
}

export function ifAllowed<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error: unknown) => {
    if (!isStatus(error, 403)) throw error;
    return undefined;
  });
}

export function requireSupported({ version, nodes }: ClusterIdentity): void {
  const parts = [
    { name: 'The API server', version },
    ...nodes
      .filter(({ obstacle }) => !obstacle)
      .map((node) => ({ name: `The kubelet on ${node.name}`, version: node.kubeletVersion })),
  ];
  const old = parts.find((part) => semver.lt(semver.coerce(part.version) ?? oldestRelease, oldestRelease));
  if (!old) return;
  throw new EnvironmentError(
    `${old.name} is ${old.version}, and the built-in checks would give wrong verdicts before ${oldestRelease}. ` +
      'Upgrade the cluster, or run only checks of your own with builtInChecks: false.',
  );
}
