import { eventually } from '../judge/eventually.ts';
import { Namespace, RoleBinding, ServiceAccount } from '../kube/kinds.ts';
import { runLabel, sharedLabel } from '../kube/labels.ts';
import { Reading } from '../observe/reading.ts';
import type { Recorder } from '../observe/recorder.ts';
import { kubectlSend } from './kubectl.ts';
import { Place } from './place.ts';
import type { Run } from './run.ts';

export type PodSecurity = 'restricted' | 'baseline' | 'privileged';

export interface NamespaceOptions {
  podSecurity?: PodSecurity;
  annotations?: Record<string, string>;
  shared?: boolean;
}

export function namespaceManifest(runId: string, name: string, options: NamespaceOptions): Namespace {
  const labels = {
    [runLabel]: runId,
    ...(options.shared && { [sharedLabel]: 'true' }),
    'pod-security.kubernetes.io/enforce': options.podSecurity ?? 'restricted',
    // Otherwise OpenShift works the level out for itself.
    'security.openshift.io/scc.podSecurityLabelSync': 'false',
  };
  return { ...Namespace, metadata: { name, labels, annotations: options.annotations } };
}

export async function openNamespace(
  run: Run,
  recorder: Recorder,
  name: string,
  options: NamespaceOptions,
): Promise<Place> {
  const manifest = namespaceManifest(run.runId, name, options);
  await run.client.create(manifest);
  recorder.applied.push(manifest);
  recorder.note('action', 'Namespace', 'create', kubectlSend(manifest));
  const place = new Place(run, recorder, name, true);
  if (run.identity.openshift && (options.podSecurity ?? 'restricted') !== 'restricted') await grantPrivilegedScc(place);
  return place;
}

/** No smaller stock SCC allows an SELinux level of the pod's own choosing. */
function grantPrivilegedScc(place: Place): Promise<RoleBinding> {
  return place.send<RoleBinding>({
    ...RoleBinding,
    metadata: { name: 'privileged-scc' },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'system:openshift:scc:privileged' },
    subjects: [{ kind: 'ServiceAccount', name: 'default', namespace: place.namespace }],
  });
}

/** Pods are refused until the controller manager has made the namespace's service account. */
export async function untilPodsAreAdmitted({ recorder, namespace }: Place): Promise<void> {
  const exists = async (): Promise<boolean> =>
    (await recorder.reader.find({ kind: ServiceAccount, namespace, name: 'default' })) !== undefined;
  if (!(await exists())) await eventually(new Reading('the default service account exists', recorder, exists), true);
}
