import { check, expect } from 'kube-relapse';
import { kubernetesIssue, kubernetesPull } from '../reports.ts';
import { proxiedNode } from './needs.ts';
import { first, nobody, steadyStream, udpFixtures } from './udp-stream.ts';

const judgement = 'the stream no longer goes to the pod';

export default check(
  {
    id: 'kube-proxy/udp-stream-stops-without-endpoints',
    rule: "A steady UDP stream stops going to a Service's last pod once that has left the Service.",
    reports: [kubernetesIssue(139628), kubernetesPull(139629)],
    seconds: 12,
    fixtures: udpFixtures,
    needs: [proxiedNode],
    knownBugs: [{ bug: 'kubernetes#139629', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, shortcut } = scene;
    shortcut('The pod loses its label instead of being deleted, so that it can tell what still arrives.');
    const { pod, afterCleanUp } = await steadyStream(scene);

    await pod.patch({ metadata: { labels: { serves: null } } });

    const { steady } = await given('kube-proxy has dealt with that', () => afterCleanUp(nobody));
    await verify(judgement, () => expect(steady, 'who gets the stream').toBe(nobody), {
      signature: () => steady === first,
    });
  },
);
