import {
  ClusterRoleBinding,
  Lease,
  need,
  parseMetrics,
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

export interface WarningController {
  /** One scrape: the conflicts, and the controller's own count of work done. */
  metrics(): Promise<Series[]>;
}

export const warningController: Need<WarningController> = need({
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
    await leader(cluster);
    const token = await monitoringToken(cluster);
    const metrics = async (): Promise<Series[]> => {
      const text = await scrape(cluster.client, await leader(cluster), { port: metricsPort, tls: true, token });
      const series = parseMetrics(text, [conflictMetric, workDoneMetric]);
      return series.filter(({ name, labels }) => name === conflictMetric || labels.name === 'selinux_warning');
    };
    // Every check of the area hangs on this one scrape, and a new binding takes a moment to count.
    const first = await metrics().catch(metrics).catch(metrics);
    if (first.length > 0) return { metrics };
    throw new Unmet(
      'the SELinux warning controller is not enabled',
      'From Kubernetes 1.32, add selinux-warning-controller to the --controllers of the controller manager.',
    );
  },
});

/** Only the leader runs the controllers, so only it has their series. */
async function leader({ client, isOpenShift }: Cluster): Promise<{ namespace: string; pod: string }> {
  const name = 'kube-controller-manager';
  const namespace = isOpenShift ? `openshift-${name}` : 'kube-system';
  const [pods, lease] = await Promise.all([
    client.list({ kind: Pod, namespace, labelSelector: `${isOpenShift ? 'app' : 'component'}=${name}` }),
    client.find({ kind: Lease, namespace: 'kube-system', name }),
  ]);
  const host = lease?.spec?.holderIdentity?.split(/[_.]/)[0];
  const pod = pods.length === 1 ? pods[0] : pods.find(({ spec }) => spec?.nodeName?.split('.')[0] === host);
  if (pod?.metadata.name) return { namespace, pod: pod.metadata.name };
  throw new Unmet(
    "the leading controller manager is not among the cluster's pods, so its metrics cannot be read",
    'Use a cluster whose control plane is visible; a managed one hides it.',
  );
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
