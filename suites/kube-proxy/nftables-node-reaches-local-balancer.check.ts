import { check, expect } from 'kube-relapse';
import { kubernetesIssue, kubernetesPull } from '../reports.ts';
import { onStandInNode, served, standInNode, timedOut } from './stand-in-node.ts';

const judgement = 'the call is served';

export default check(
  {
    id: 'kube-proxy/nftables-node-reaches-local-balancer',
    rule: 'In nftables mode, a node with no endpoint of its own can call a load balancer whose traffic policy is Local.',
    reports: [kubernetesIssue(131765), kubernetesPull(133969)],
    seconds: 12,
    ...onStandInNode,
    knownBugs: [{ bug: 'kubernetes#133969', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify } = scene;
    const node = await standInNode(scene);
    await node.balance(80, 'Local');
    await given('a later load balancer, whose policy is Cluster, works', node.catchUp);

    const answer = await node.call(80);

    await verify(judgement, () => expect(answer, 'the answer').toBe(served), {
      signature: () => answer.endsWith(timedOut),
    });
  },
);
