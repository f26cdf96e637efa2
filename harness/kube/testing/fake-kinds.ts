export interface FakeKind {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
}

function kinds(apiVersion: string, namespaced: string[], clusterWide: string[] = []): FakeKind[] {
  return [...namespaced, ...clusterWide].map((kind) => ({
    apiVersion,
    kind,
    plural: `${kind.toLowerCase().replace(/s$/, 'se').replace(/y$/, 'ie')}s`,
    namespaced: namespaced.includes(kind),
  }));
}

export const COMMON_KINDS: FakeKind[] = [
  ...kinds(
    'v1',
    ['Pod', 'ConfigMap', 'Secret', 'Service', 'ServiceAccount', 'Event', 'PersistentVolumeClaim', 'ResourceQuota'],
    ['Namespace', 'Node', 'PersistentVolume'],
  ),
  ...kinds('apps/v1', ['Deployment', 'ReplicaSet', 'DaemonSet', 'StatefulSet']),
  ...kinds('batch/v1', ['Job', 'CronJob']),
  ...kinds('coordination.k8s.io/v1', ['Lease']),
  ...kinds('networking.k8s.io/v1', ['NetworkPolicy']),
  ...kinds('rbac.authorization.k8s.io/v1', ['Role', 'RoleBinding'], ['ClusterRole', 'ClusterRoleBinding']),
  ...kinds('scheduling.k8s.io/v1', [], ['PriorityClass']),
  ...kinds('storage.k8s.io/v1', [], ['StorageClass', 'CSIDriver', 'CSINode']),
  ...kinds('apiextensions.k8s.io/v1', [], ['CustomResourceDefinition']),
  ...kinds('admissionregistration.k8s.io/v1', [], ['ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding']),
];

/** The discovery document at a path, if there is one. */
export function discoveryAt(path: string, served: FakeKind[]): object | undefined {
  if (path === '/api') return { kind: 'APIVersions', versions: ['v1'] };
  const name = /^\/apis?\/(.+)/.exec(path)?.[1];
  const resources = served
    .filter(({ apiVersion }) => apiVersion === name)
    .flatMap(({ plural, kind, namespaced }) =>
      [`${plural}/status`, plural].map((name) => ({ name, kind, namespaced })),
    );
  if (resources.length > 0) return { kind: 'APIResourceList', resources };
  const inGroup = served.map(({ apiVersion }) => apiVersion).filter((apiVersion) => apiVersion.startsWith(`${name}/`));
  const versions = [...new Set(inGroup)].map((groupVersion) => ({ groupVersion, version: groupVersion.split('/')[1] }));
  return versions.length > 0 ? { kind: 'APIGroup', name, versions, preferredVersion: versions.at(-1) } : undefined;
}
