import { Inconclusive, need, parseMetrics, stubCsi, type Need } from 'kube-relapse';

const capacityMetric = 'kubelet_volume_stats_capacity_bytes';

interface Summary {
  pods?: { volume?: { pvcRef?: { namespace: string } }[] }[];
}

/** Each lists a namespace once for every claim of it that the kubelet tells of. */
export interface KubeletStats {
  inSummary(): Promise<string[]>;
  inMetrics(): Promise<string[]>;
}

/** What the kubelet of the stub driver's node says about claims. */
export const kubeletStats: Need<KubeletStats> = need({
  name: "the kubelet's statistics",
  permissions: [{ verb: 'get', resource: 'nodes', subresource: 'proxy' }],
  // A stock kubelet takes up to three minutes to measure a new volume.
  onKind: [{ workerKubelet: { volumeStatsAggPeriod: '10s' } }],
  async find(cluster) {
    const { node } = await cluster.find(stubCsi);
    const ask = (path: string): Promise<string> =>
      cluster.client.text(`/api/v1/nodes/${node.metadata.name}/proxy/${path}`);
    return {
      async inSummary() {
        const { pods = [] } = JSON.parse(await ask('stats/summary')) as Summary;
        return pods.flatMap(({ volume = [] }) => volume.flatMap(({ pvcRef }) => pvcRef?.namespace ?? []));
      },
      async inMetrics() {
        const text = await ask('metrics');
        if (!text.includes('kubelet_running_pods'))
          throw new Inconclusive("the scrape lacks the kubelet's own metrics");
        return parseMetrics(text, [capacityMetric]).flatMap(({ labels }) => labels.namespace ?? []);
      },
    };
  },
});
