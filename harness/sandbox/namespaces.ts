import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../judge/eventually.ts';
import { Namespace, RoleBinding, ServiceAccount } from '../kube/kinds.ts';
import { runLabel, sharedLabel } from '../kube/labels.ts';
import { Reading } from '../observe/reading.ts';
import type { Recorder } from '../observe/recorder.ts';
import { kubectlSend } from './kubectl.ts';
import { Place } from './place.ts';
import type { PodRules } from './platform/platform.ts';
import { withoutNulls } from './platform/settings.ts';
import type { RunData } from './run-data.ts';
import type { Run } from './run.ts';

export interface NamespaceOptions extends PodRules {
  annotations?: Record<string, string>;
  shared?: boolean;
}

export function namespaceManifest(
  { runId, identity, platformSettings }: RunData,
  name: string,
  options: NamespaceOptions,
): Namespace {
  const { namespaces } = platformSettings;
  // Without this annotation the cluster's defaultNodeSelector applies, and refuses a pod that selects other nodes.
  const anyNode = { 'openshift.io/node-selector': identity.openshift ? '' : null };
  const annotations = withoutNulls(anyNode, namespaces.annotations, options.annotations ?? {});
  const labels = {
    ...withoutNulls({ 'app.kubernetes.io/name': 'kube-relapse' }, namespaces.labels),
    [runLabel]: runId,
    ...(options.shared && { [sharedLabel]: 'true' }),
    'pod-security.kubernetes.io/enforce': options.podSecurity ?? 'restricted',
    'pod-security.kubernetes.io/enforce-version': 'latest',
    // Otherwise OpenShift works the level out for itself.
    'security.openshift.io/scc.podSecurityLabelSync': 'false',
  };
  return { ...Namespace, metadata: { name, labels, annotations } };
}

export async function openNamespace(
  run: Run,
  recorder: Recorder,
  name: string,
  options: NamespaceOptions,
): Promise<Place> {
  const manifest = namespaceManifest(run, name, options);
  await run.client.create(manifest);
  recorder.applied.push(manifest);
  recorder.note('action', 'Namespace', 'create', kubectlSend(manifest));
  await run.platform.furnish(name);
  const { podSecurity = 'restricted', leaveUnset } = options;
  const place = new Place(run, recorder, name, { podSecurity, leaveUnset });
  if (run.identity.openshift && podSecurity !== 'restricted') await grantPrivilegedScc(place);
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

/** A quiet controller makes the account within 20 ms, and the pace of a run goes by how long this takes. */
const firstPausesMs = [15, 30, 60, 120];

/** Pods are refused until the controller manager has made the namespace's service account. */
export async function untilPodsAreAdmitted({ recorder, namespace }: Place): Promise<void> {
  const exists = async (): Promise<boolean> =>
    (await recorder.reader.find({ kind: ServiceAccount, namespace, name: 'default' })) !== undefined;
  for (const pauseMs of firstPausesMs) {
    if (await exists()) return;
    await sleep(pauseMs);
  }
  await eventually(new Reading('the default service account exists', recorder, exists), true);
}
