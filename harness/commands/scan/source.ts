import type { Kind, KubeObject } from '../../kube/objects.ts';
import type { KubeReader } from '../../kube/reader.ts';

/** Where the objects are: a live cluster, a dump or manifests. */
export interface Source {
  /** A server's address, or a path. */
  name: string;
  context?: string;
  isLive: boolean;
  /** The only namespace that is looked at. */
  namespace?: string;
  /** The API server's, where that is known before any object is read. */
  version?: string;
  /** OpenShift or MicroShift and its release, likewise. */
  platform?: string;
  /** The cluster's time, or that of the dump's capture. */
  now(): number;
  /** For a symptom that asks again. */
  reader: KubeReader;
  /**
   * Hands over each object of these kinds once, in any order, and keeps none. Manifests have no pods to stand for a
   * custom workload, so one of any kind that has a pod template is handed over too.
   */
  read(wanted: Wanted[], take: (object: KubeObject, file?: string) => void): Promise<Reading>;
}

export interface Wanted {
  kind: Kind;
  /** A hint: a source may hand over other objects of the kind too. */
  fieldSelector?: string;
}

/** Why something was not seen. */
export interface Gap {
  cause: 'forbidden' | 'absent' | 'failed';
  reason: string;
}

export interface Reading {
  /** By `keyOf`, the kinds of which some objects, or all, were not seen. */
  gaps: Map<string, Gap>;
  /** Files that could not be read, and may have held anything. */
  damage: string[];
  /** Nothing came from a cluster, so nothing has a state, and what is not there is not part of it. */
  isManifests: boolean;
  notes: string[];
}

/** The same for every version of a kind. */
export function keyOf({ apiVersion, kind }: Kind): string {
  return `${kind}.${apiVersion.slice(0, apiVersion.indexOf('/') + 1)}`;
}

/** Such as "NetworkPolicies". */
export function pluralOf({ kind }: Pick<Kind, 'kind'>): string {
  return ['Endpoints', 'SecurityContextConstraints'].includes(kind)
    ? kind
    : `${kind.replace(/s$/, 'se').replace(/(?<![aeiou])y$/, 'ie')}s`;
}

const clusterWide = new Set(
  `APIService CertificateSigningRequest ClusterOperator ClusterRole ClusterRoleBinding ClusterVersion CSIDriver CSINode
  CustomResourceDefinition DeviceClass DeviceTaintRule FlowSchema IngressClass IPAddress MutatingAdmissionPolicy
  MutatingAdmissionPolicyBinding MutatingWebhookConfiguration Namespace Node PersistentVolume PriorityClass
  PriorityLevelConfiguration ResourceSlice RuntimeClass SecurityContextConstraints ServiceCIDR StorageClass ValidatingAdmissionPolicy
  ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration VolumeAttachment VolumeAttributesClass`.split(/\s+/),
);

/** Of the built-in kinds. Files have no discovery to ask. */
export function isClusterWide({ kind }: Kind): boolean {
  return clusterWide.has(kind);
}
