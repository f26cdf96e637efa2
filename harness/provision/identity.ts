import { isStatus } from '../kube/errors.ts';
import { kind, Namespace, Node } from '../kube/kinds.ts';
import type { KubeObject } from '../kube/objects.ts';
import type { KubeReader } from '../kube/reader.ts';
import type { ClusterIdentity } from '../results/schema.ts';
import type { Target } from './target.ts';

const ClusterVersion = kind<KubeObject & { status?: { desired?: { version?: string } } }>(
  'config.openshift.io/v1',
  'ClusterVersion',
);
const SecurityContextConstraints = kind('security.openshift.io/v1', 'SecurityContextConstraints');

/** A sample of nodes costs the same on a cluster of any size. */
const nodesSampled = 50;

export function sampleNodes(reader: KubeReader): Promise<Node[]> {
  return reader.list({ kind: Node, labelSelector: 'kubernetes.io/os=linux' }, { limit: nodesSampled });
}

/** Who we are talking to. Only reads, and leaves out what the user may not see. */
export async function identify(reader: KubeReader, { provider, nodeImage }: Target): Promise<ClusterIdentity> {
  const { gitVersion } = await reader.handshake();
  const [nodes = [], system, isOpenShift, clusterVersion] = await Promise.all([
    ifAllowed(sampleNodes(reader)),
    ifAllowed(reader.find({ kind: Namespace, name: 'kube-system' })),
    reader.serves(SecurityContextConstraints),
    ifAllowed(reader.find({ kind: ClusterVersion, name: 'version' })),
  ]);
  return {
    version: gitVersion,
    provider,
    server: reader.server,
    context: reader.context,
    uid: system?.metadata.uid,
    openshift: isOpenShift ? (clusterVersion?.status?.desired?.version ?? 'unknown') : undefined,
    nodeImage,
    nodes: nodes.map(({ metadata, status }) => ({
      name: metadata.name ?? '',
      kubeletVersion: status?.nodeInfo?.kubeletVersion ?? '',
    })),
  };
}

function ifAllowed<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error: unknown) => {
    if (!isStatus(error, 403)) throw error;
    return undefined;
  });
}
