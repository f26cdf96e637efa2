import { isStatus, need, parseMetrics, Unmet, type Cluster, type CustomResourceDefinition } from 'kube-relapse';

export const serverMetrics = need({
  name: "leave to read the API server's metrics",
  async find({ client }) {
    await client.text('/metrics').catch((error: unknown) => {
      if (!isStatus(error, 403, 404)) throw error;
      throw new Unmet("the API server's metrics cannot be read", 'Allow get on the non-resource URL /metrics.');
    });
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
