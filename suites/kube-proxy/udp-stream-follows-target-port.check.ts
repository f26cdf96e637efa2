import { check, expect } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { proxiedNode } from './needs.ts';
import { first, steadyStream, udpFixtures } from './udp-stream.ts';

const judgement = 'the stream goes to the new port';
const newPort = 'first:7001';

export default check(
  {
    id: 'kube-proxy/udp-stream-follows-target-port',
    rule: "A steady UDP stream moves to the new port when its Service's target port changes.",
    reports: [kubernetesPull(130542)],
    seconds: 12,
    fixtures: udpFixtures,
    needs: [proxiedNode],
    knownBugs: [{ bug: 'kubernetes#130542', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify } = scene;
    const { service, afterCleanUp } = await steadyStream(scene);

    await service.patch({ spec: { ports: [{ protocol: 'UDP', port: 7000, targetPort: 7001 }] } });

    const { steady } = await given('kube-proxy has dealt with that', () => afterCleanUp(newPort));
    await verify(judgement, () => expect(steady, 'who gets the stream').toBe(newPort), {
      signature: () => steady === first,
    });
  },
);
