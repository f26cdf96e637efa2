import { check } from 'kube-relapse';
import { kubernetesIssue, kubernetesPull } from '../reports.ts';
import { saysNothingOfHints, verifyNoWordOfHints } from './ignored-hints.ts';
import { onStandInNode, standInNode } from './stand-in-node.ts';

export default check(
  {
    id: 'kube-proxy/no-hints-logged-without-endpoints',
    rule: 'kube-proxy does not log that it ignores the topology hints of a Service that has no endpoints.',
    reports: [kubernetesIssue(132678), kubernetesPull(133527)],
    seconds: 8,
    ...onStandInNode,
    knownBugs: [{ bug: 'kubernetes#133527', breaks: saysNothingOfHints }],
  },
  async (scene) => verifyNoWordOfHints(scene, await standInNode(scene)),
);
