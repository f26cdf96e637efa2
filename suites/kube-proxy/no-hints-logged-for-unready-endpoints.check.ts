import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { saysNothingOfHints, verifyNoWordOfHints } from './ignored-hints.ts';
import { onStandInNode, standInNode } from './stand-in-node.ts';

export default check(
  {
    id: 'kube-proxy/no-hints-logged-for-unready-endpoints',
    rule: 'kube-proxy does not log that it ignores the topology hints of a Service whose endpoints are not ready and have none.',
    reports: [kubernetesIssue(136742)],
    seconds: 8,
    ...onStandInNode,
    knownBugs: [{ bug: 'kubernetes#136742', breaks: saysNothingOfHints }],
  },
  async (scene) => {
    const node = await standInNode(scene);
    // Before the Service, so that it is never without endpoints.
    await node.addEndpoint('idle', false);

    await verifyNoWordOfHints(scene, node);
  },
);
