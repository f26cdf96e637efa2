import {
  EndpointSlice,
  isStatus,
  need,
  parseMetrics,
  Unmet,
  type Cluster,
  type CustomResourceDefinition,
} from 'kube-relapse';

const serverMetrics = need({
  name: "leave to read the API server's metrics",
  async find({ client }) {
    await client.text('/metrics').catch((error: unknown) => {
      if (!isStatus(error, 403, 404)) throw error;
      throw new Unmet("the API server's metrics cannot be read", 'Allow get on the non-resource URL /metrics.');
    });
  },
});

async function startTime({ client }: Cluster): Promise<number | undefined> {
  return parseMetrics(await client.text('/metrics'), ['process_start_time_seconds'])[0]?.value;
}

/** Each API server counts only what it has sent itself. */
export const soleServerMetrics = need({
  name: 'the metrics of a sole API server',
  permissions: [{ verb: 'list', group: 'discovery.k8s.io', resource: 'endpointslices' }],
  async find(cluster) {
    await cluster.find(serverMetrics);
    const labelSelector = 'kubernetes.io/service-name=kubernetes';
    const slices = await cluster.client.list({ kind: EndpointSlice, namespace: 'default', labelSelector });
    const remedy = 'Run it on a cluster with one API server.';
    if (slices.some(({ endpoints }) => (endpoints ?? []).length > 1))
      throw new Unmet('the Service default/kubernetes has several addresses', remedy);
    // One address may be a load balancer's.
    const startTimes = await Promise.all([cluster, cluster, cluster].map(startTime));
    if (new Set(startTimes).size > 1) throw new Unmet('the metrics come from several API servers', remedy);
  },
});

/** What one API server says that it has sent on the watches of a custom kind. */
export async function watchTraffic(
  { client }: Cluster,
  { spec: { names } }: CustomResourceDefinition,
): Promise<{ events: number; bytes: number }> {
  const [events, bytes] = ['apiserver_watch_events_total', 'apiserver_watch_events_sizes_sum'];
  const series = parseMetrics(await client.text('/metrics'), [events, bytes]).filter(
    // Before 1.34 the label names the kind.
    ({ labels }) => labels.resource === names.plural || labels.kind === names.kind,
  );
  const valueOf = (metric: string): number => series.find(({ line }) => line.startsWith(`${metric}{`))?.value ?? 0;
  return { events: valueOf(events), bytes: valueOf(bytes) };
}
