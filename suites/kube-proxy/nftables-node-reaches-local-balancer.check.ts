import { check, eventually } from 'kube-relapse';
import { kubernetesIssue, kubernetesPull } from '../reports.ts';
import { isServed, onStandInNode, standInNode, timedOut } from './stand-in-node.ts';

const judgement = 'the call is served';

/** Room for three calls that time out, so that one stall decides nothing. */
const within = 12_000;

export default check(
  {
    id: 'kube-proxy/nftables-node-reaches-local-balancer',
    rule: 'In nftables mode, a node with no endpoint of its own can call a load balancer whose traffic policy is Local.',
    reports: [kubernetesIssue(131765), kubernetesPull(133969)],
    seconds: 28,
    ...onStandInNode,
    knownBugs: [{ bug: 'kubernetes#133969', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, read } = scene;
    const node = await standInNode(scene);
    await node.balance(80, 'Local');
    await given('a later load balancer, whose policy is Cluster, works', node.catchUp);

    const answer = read('the answer', () => node.call(80));

    await verify(judgement, () => eventually(answer, isServed, { within, control: node.callLater }), {
      signature: () => answer.seen.length > 1 && answer.seen.every((text) => text.endsWith(timedOut)),
    });
  },
);
