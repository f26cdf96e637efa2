import { Inconclusive, need, Unmet, usableNodes, type KubeClient, type Need } from 'kube-relapse';
import { secondsIn } from './restarts.ts';

interface CappedNode {
  nodeName: string;
  capSeconds: number;
}

const stockCapSeconds = 300;
const nodesAsked = 5;
/** Time for a few tries. The checks on the other nodes wait for it. */
const configzMs = 10_000;

/** The caps of the kubelets that answered, and why any other did not. */
const restartCaps: Need<{ nodes: CappedNode[]; problems: string[] }> = need({
  name: "the kubelets' configuration",
  permissions: [{ verb: 'get', resource: 'nodes', subresource: 'proxy' }],
  async find(cluster) {
    const asked = (await cluster.find(usableNodes)).slice(0, nodesAsked);
    const answers = await Promise.allSettled(asked.map(({ metadata }) => capOf(cluster.client, metadata.name ?? '')));
    const nodes = answers.flatMap((answer) => (answer.status === 'fulfilled' ? [answer.value] : []));
    const problems = answers.flatMap((answer) =>
      answer.status === 'rejected' ? [(answer.reason as Error).message] : [],
    );
    if (nodes.length === 0) throw new Inconclusive(`no kubelet gave its configuration: ${problems[0]}`);
    return { nodes, problems };
  },
});

async function capOf(client: KubeClient, nodeName: string): Promise<CappedNode> {
  const text = await client.text(`/api/v1/nodes/${nodeName}/proxy/configz`, { timeoutMs: configzMs });
  const { kubeletconfig } = JSON.parse(text) as {
    kubeletconfig: { crashLoopBackOff?: { maxContainerRestartPeriod?: string } };
  };
  const cap = kubeletconfig.crashLoopBackOff?.maxContainerRestartPeriod;
  return { nodeName, capSeconds: cap ? secondsIn(cap) : stockCapSeconds };
}

function nodeWithCap(name: string, suits: (capSeconds: number) => boolean, remedy: string): Need<CappedNode> {
  return need({
    name: `a node with ${name}`,
    async find(cluster) {
      const { nodes, problems } = await cluster.find(restartCaps);
      const node = nodes.find(({ capSeconds }) => suits(capSeconds));
      if (node) return node;
      if (problems[0]) throw new Inconclusive(`no kubelet that answered has ${name}, and one did not: ${problems[0]}`);
      throw new Unmet(`no node has ${name}`, remedy);
    },
  });
}

export const stockNode = nodeWithCap(
  'the stock restart cap',
  (cap) => cap === stockCapSeconds,
  'Leave crashLoopBackOff.maxContainerRestartPeriod unset on one kubelet.',
);

/** The second delay is then clamped, and 12 s can be told both from the first's 10 s and from an unclamped 20 s. */
const shortCap = {
  featureGates: { KubeletCrashLoopBackOffMax: true },
  crashLoopBackOff: { maxContainerRestartPeriod: '12s' },
};

export const shortCapNode: Need<CappedNode> = {
  ...nodeWithCap(
    'a short restart cap',
    (cap) => cap >= 10 && cap <= 30,
    'From Kubernetes 1.32, set crashLoopBackOff.maxContainerRestartPeriod to 12s on one kubelet.',
  ),
  onKind: [{ releases: '>=1.32.0', workerKubelet: shortCap }],
};
