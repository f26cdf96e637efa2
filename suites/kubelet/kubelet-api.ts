import { need, parseMetrics, Unmet, usableNodes, type Need, type Node, type Series } from 'kube-relapse';

const timeoutMs = 10_000;

export interface KubeletApi {
  node: Node;
  series(path: string, prefix: string): Promise<Series[]>;
}

/** The kubelet of the last node, which has the stub CSI driver, and on kind the settings that needs ask for. */
export const kubeletApi: Need<KubeletApi> = need({
  name: "a kubelet's API",
  permissions: [{ verb: 'get', resource: 'nodes', subresource: 'proxy' }],
  async find(cluster) {
    const [first, ...others] = await cluster.find(usableNodes);
    const node = others.at(-1) ?? first;
    const get = (path: string): Promise<string> =>
      cluster.client.text(`/api/v1/nodes/${node.metadata.name}/proxy/${path}`, { timeoutMs });
    return { node, series: async (path, prefix) => parseMetrics(await get(path), [prefix]) };
  },
});

/** A kubelet that is too old to have the gate will do, as one that is known to keep its buckets. */
export const nativeHistograms: Need<void> = need({
  name: 'native histograms, where the kubelet has them',
  onKind: [{ releases: '>=1.36.0', workerKubelet: { featureGates: { NativeHistograms: true } } }],
  async find(cluster) {
    const gates = await (await cluster.find(kubeletApi)).series('metrics', 'kubernetes_feature_enabled');
    if (gates.some(({ labels, value }) => labels.name === 'NativeHistograms' && value === 0))
      throw new Unmet("the kubelet's NativeHistograms gate is off", 'Turn it on.');
  },
});
