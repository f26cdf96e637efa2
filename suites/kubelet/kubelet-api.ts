import { isStatus, need, parseMetrics, Unmet, usableNodes, type Need, type Node, type Series } from 'kube-relapse';

const timeoutMs = 10_000;

export interface KubeletApi {
  node: Node;
  /** From the main port, unless a plain HTTP one is given. */
  get(path: string, port?: number): Promise<string>;
  /** The HTTP status of the same request: 200, 404 or 405. Any other is thrown. */
  statusOf(path: string, port?: number): Promise<number>;
  series(path: string, prefix: string): Promise<Series[]>;
}

/** The kubelet of the last node, which has the stub CSI driver, and on kind the settings that needs ask for. */
export const kubeletApi: Need<KubeletApi> = need({
  name: "a kubelet's API",
  permissions: [{ verb: 'get', resource: 'nodes', subresource: 'proxy' }],
  async find(cluster) {
    const [first, ...others] = await cluster.find(usableNodes);
    const node = others.at(-1) ?? first;
    const { name } = node.metadata;
    const get: KubeletApi['get'] = (path, port) =>
      cluster.client.text(`/api/v1/nodes/${port ? `http:${name}:${port}` : name}/proxy/${path}`, { timeoutMs });
    return {
      node,
      get,
      async statusOf(path, port) {
        try {
          await get(path, port);
          return 200;
        } catch (error) {
          if (isStatus(error, 404, 405)) return error.status;
          throw error;
        }
      },
      series: async (path, prefix) => parseMetrics(await get(path), [prefix]),
    };
  },
});

export const readOnlyPort: Need<number> = need({
  name: "a kubelet's read-only port",
  onKind: [{ workerKubelet: { readOnlyPort: 10255 } }],
  async find(cluster) {
    const kubelet = await cluster.find(kubeletApi);
    const { kubeletconfig } = JSON.parse(await kubelet.get('configz')) as { kubeletconfig: { readOnlyPort?: number } };
    const port = kubeletconfig.readOnlyPort;
    const remedy =
      "Run it on the suite's own kind cluster. The port asks for no credentials, so do not open it for this.";
    if (!port) throw new Unmet("the kubelet's read-only port is closed", remedy);
    await kubelet.get('healthz', port).catch((error: Error) => {
      throw new Unmet(`the kubelet's read-only port does not answer the API server: ${error.message}`, remedy);
    });
    return port;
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
