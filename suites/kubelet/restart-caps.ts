import { need, Unmet, usableNodes, type Need } from 'kube-relapse';
import { secondsIn } from './restarts.ts';

interface CappedNode {
  nodeName: string;
  capSeconds: number;
}

const stockCapSeconds = 300;
const nodesAsked = 5;

const restartCaps: Need<CappedNode[]> = need({
  name: "the kubelets' configuration",
  permissions: [{ verb: 'get', resource: 'nodes', subresource: 'proxy' }],
  async find(cluster) {
    const nodes = (await cluster.find(usableNodes)).slice(0, nodesAsked);
    return Promise.all(
      nodes.map(async ({ metadata: { name: nodeName = '' } }) => {
        const { kubeletconfig } = JSON.parse(await cluster.client.text(`/api/v1/nodes/${nodeName}/proxy/configz`)) as {
          kubeletconfig: { crashLoopBackOff?: { maxContainerRestartPeriod?: string } };
        };
        const cap = kubeletconfig.crashLoopBackOff?.maxContainerRestartPeriod;
        return { nodeName, capSeconds: cap ? secondsIn(cap) : stockCapSeconds };
      }),
    );
  },
});

function nodeWithCap(name: string, suits: (capSeconds: number) => boolean, remedy: string): Need<CappedNode> {
  return need({
    name: `a node with ${name}`,
    async find(cluster) {
      const node = (await cluster.find(restartCaps)).find(({ capSeconds }) => suits(capSeconds));
      if (!node) throw new Unmet(`no node has ${name}`, remedy);
      return node;
    },
  });
}

export const stockNode = nodeWithCap(
  'the stock restart cap',
  (cap) => cap === stockCapSeconds,
  'Leave crashLoopBackOff.maxContainerRestartPeriod unset on one kubelet.',
);

/** 20 s lets a check see 10 s doubled once and then clamped. */
const shortCap = {
  featureGates: { KubeletCrashLoopBackOffMax: true },
  crashLoopBackOff: { maxContainerRestartPeriod: '20s' },
};

export const shortCapNode: Need<CappedNode> = {
  ...nodeWithCap(
    'a short restart cap',
    (cap) => cap >= 10 && cap <= 30,
    'From Kubernetes 1.32, set crashLoopBackOff.maxContainerRestartPeriod to 20s on one kubelet.',
  ),
  onKind: [{ releases: '>=1.32.0', workerKubelet: shortCap }],
};
