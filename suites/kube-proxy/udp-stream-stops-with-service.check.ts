import { check, expect } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { proxiedNode } from './needs.ts';
import { first, nobody, steadyStream, udpFixtures } from './udp-stream.ts';

const judgement = 'the stream no longer goes to the pod';

export default check(
  {
    id: 'kube-proxy/udp-stream-stops-with-service',
    rule: "A steady UDP stream stops going to a Service's pod once the Service is deleted.",
    reports: [kubernetesPull(141371)],
    seconds: 12,
    fixtures: udpFixtures,
    needs: [proxiedNode],
    knownBugs: [{ bug: 'kubernetes#141371', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify } = scene;
    const { service, afterCleanUp } = await steadyStream(scene);

    await service.delete();

    const { steady } = await given('kube-proxy has dealt with that', () => afterCleanUp(nobody));
    await verify(judgement, () => expect(steady, 'who gets the stream').toBe(nobody), {
      signature: () => steady === first,
    });
  },
);
