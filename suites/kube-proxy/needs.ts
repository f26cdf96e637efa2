import {
  ConfigMap,
  EndpointSlice,
  need,
  Pod,
  Unmet,
  usableNodes,
  type Cluster,
  type Need,
  type Node,
} from 'kube-relapse';
import semver from 'semver';

/** These take a pod's packets to a Service themselves, even where kube-proxy runs beside them. */
const otherProxies = /^(cilium|anetd|antrea-agent|kube-ovn)-/;

async function kubeProxyOn({ client }: Cluster, { metadata }: Node): Promise<Pod> {
  const fieldSelector = `spec.nodeName=${metadata.name},status.phase=Running`;
  const pods = await client.list({ kind: Pod, namespace: 'kube-system', fieldSelector });
  const named = (pattern: RegExp): Pod | undefined => pods.find((pod) => pattern.test(pod.metadata.name ?? ''));
  const [own, other] = [named(/^kube-proxy-/), named(otherProxies)];
  const remedy = 'Run it on a cluster whose Services are served by kube-proxy.';
  if (other) throw new Unmet(`${other.metadata.name} may serve Services in place of kube-proxy`, remedy);
  if (!own) throw new Unmet(`no pod runs kube-proxy on ${metadata.name}`, remedy);
  return own;
}

export const proxiedNode: Need<Node> = need({
  name: 'a node whose Services kube-proxy serves',
  kinds: [ConfigMap],
  permissions: [{ verb: 'get', resource: 'pods', subresource: 'log' }],
  async find(cluster) {
    const [node] = await cluster.find(usableNodes);
    // The suite's own MicroShift runs it on each node, but not as a pod.
    if (cluster.run.target.provider !== 'microshift') await kubeProxyOn(cluster, node);
    return node;
  },
});

export interface SecondProxy {
  image: string;
  apiServer: { host: string; port: number };
}

export const secondProxy: Need<SecondProxy> = need({
  name: 'a second kube-proxy, in nftables mode',
  async find(cluster) {
    if (cluster.run.target.provider !== 'kind') {
      throw new Unmet(
        'it starts a second kube-proxy, which the suite does only on a kind cluster that it started',
        "Run it on the suite's own kind cluster; --kubernetes-binaries or --node-image puts your build there.",
      );
    }
    const [node] = await cluster.find(usableNodes);
    const { kubeletVersion, kernelVersion } = node.status?.nodeInfo ?? {};
    if (semver.lt(semver.coerce(kubeletVersion) ?? '0.0.0', '1.31.0'))
      throw new Unmet("kube-proxy's nftables mode is still alpha", 'Use Kubernetes 1.31 or later.');
    if (semver.lt(semver.coerce(kernelVersion) ?? '0.0.0', '5.13.0'))
      throw new Unmet(`nftables mode does not run on Linux ${kernelVersion}`, 'Use Linux 5.13 or later.');

    const { spec } = await kubeProxyOn(cluster, node);
    const api = await cluster.client.get({ kind: EndpointSlice, namespace: 'default', name: 'kubernetes' });
    return {
      image: spec?.containers[0]?.image ?? '',
      apiServer: { host: api.endpoints[0]?.addresses[0] ?? '', port: api.ports?.[0]?.port ?? 0 },
    };
  },
});
