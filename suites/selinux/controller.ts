import {
  ClusterRoleBinding,
  controlManifest,
  eventually,
  Lease,
  need,
  parseMetrics,
  phase,
  Pod,
  registerSecret,
  scrape,
  ServiceAccount,
  Unmet,
  type Cluster,
  type Need,
  type Series,
} from 'kube-relapse';

export const conflictMetric = 'selinux_warning_controller_selinux_volume_conflict';
export const workDoneMetric = 'workqueue_work_duration_seconds_count';

const metricsPort = 10257;
/** Outlasts any run. The token dies with the run's namespace anyway. */
const tokenSeconds = 4 * 3600;

export const hiddenMetrics =
  "the leading controller manager is not among the cluster's pods, so its metrics cannot be read";

export interface WarningController {
  /** One scrape: the conflicts, and the controller's own count of work done. A hidden control plane gives none. */
  metrics?(): Promise<Series[]>;
}

export const warningController: Need<WarningController> = need<WarningController>({
  name: 'the SELinux warning controller',
  onKind: [
    { releases: '>=1.32.0', controllers: ['selinux-warning-controller'] },
    { releases: '1.32.x', featureGates: { SELinuxChangePolicy: true } },
  ],
  kinds: [ClusterRoleBinding, ServiceAccount],
  permissions: [
    { verb: 'create', resource: 'pods', subresource: 'portforward' },
    { verb: 'create', resource: 'serviceaccounts', subresource: 'token' },
  ],
  async find(cluster) {
    const account = { kind: ServiceAccount, namespace: 'kube-system', name: 'selinux-warning-controller' };
    const wayIn = cluster.run.identity.microshift ? await besideMicroShift(cluster) : await leader(cluster);
    // The controller manager makes each controller an account as it starts it.
    if (!wayIn) return (await cluster.client.find(account)) ? {} : notEnabled();
    const token = await monitoringToken(cluster);
    const metrics = async (): Promise<Series[]> => {
      const pod = (await leader(cluster)) ?? wayIn;
      const text = await scrape(cluster.client, pod, { port: metricsPort, tls: true, token });
      const series = parseMetrics(text, [conflictMetric, workDoneMetric]);
      return series.filter(({ name, labels }) => name === conflictMetric || labels.name === 'selinux_warning');
    };
    // Every check of the area hangs on this one scrape, and a new binding takes a moment to count.
    const first = await metrics().catch(metrics).catch(metrics);
    return first.length > 0 ? { metrics } : notEnabled();
  },
});

function notEnabled(): never {
  throw new Unmet(
    'the SELinux warning controller is not enabled',
    'From Kubernetes 1.32, add selinux-warning-controller to the --controllers of the controller manager.',
  );
}

type PodAddress = { namespace: string; pod: string };

/** Only the leader runs the controllers, so only it has their series. */
async function leader({ client, isOpenShift }: Cluster): Promise<PodAddress | undefined> {
  const name = 'kube-controller-manager';
  const namespace = isOpenShift ? `openshift-${name}` : 'kube-system';
  const [pods, lease] = await Promise.all([
    client.list({ kind: Pod, namespace, labelSelector: `${isOpenShift ? 'app' : 'component'}=${name}` }),
    client.find({ kind: Lease, namespace: 'kube-system', name }),
  ]);
  const host = lease?.spec?.holderIdentity?.split(/[_.]/)[0];
  const pod = pods.length === 1 ? pods[0] : pods.find(({ spec }) => spec?.nodeName?.split('.')[0] === host);
  return pod && { namespace, pod: pod.metadata.name ?? '' };
}

/** MicroShift's controllers run in its own process, whose ports any pod on its node's network leads to. */
async function besideMicroShift(cluster: Cluster): Promise<PodAddress> {
  const place = await cluster.newPlace({ podSecurity: 'privileged' });
  const spec = { hostNetwork: true, nodeSelector: { 'node-role.kubernetes.io/master': '' } };
  const manifest = await controlManifest(cluster, Pod, { spec });
  for (const container of manifest.spec?.containers ?? []) container.command = ['sleep', String(tokenSeconds)];
  const pod = await place.create(manifest);
  await eventually(pod, phase('Running'));
  return { namespace: place.namespace, pod: pod.name };
}

/** The user's own credentials never go to the controller manager, whose certificate cannot be checked. */
async function monitoringToken(cluster: Cluster): Promise<string> {
  const { shared, client } = cluster;
  const account = { name: 'monitoring', namespace: shared.namespace };
  await shared.send({ ...ServiceAccount, metadata: account });
  await shared.send<ClusterRoleBinding>({
    ...ClusterRoleBinding,
    metadata: { name: cluster.uniqueName('relapse-monitoring') },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'system:monitoring' },
    subjects: [{ kind: 'ServiceAccount', ...account }],
  });
  const { status } = await client.post<{ status: { token: string } }>(
    { kind: ServiceAccount, ...account, subresource: 'token' },
    { apiVersion: 'authentication.k8s.io/v1', kind: 'TokenRequest', spec: { expirationSeconds: tokenSeconds } },
  );
  registerSecret(status.token);
  return status.token;
}

export const warningMetrics: Need<void> = need({
  name: "the controller manager's metrics",
  async find(cluster) {
    if ((await cluster.find(warningController)).metrics) return;
    throw new Unmet(hiddenMetrics, 'Use a cluster whose control plane is visible; a managed one hides it.');
  },
});
