import { check, eventually, expect, Service, type Scene } from 'kube-relapse';
import { externalIpsAllowed } from '../network/external-ips.ts';
import { kubernetesIssue, kubernetesPull } from '../reports.ts';
import { proxiedNode } from './needs.ts';
import { addressOf, both, receiver, sendPrograms, startSender, udpFixtures } from './udp-stream.ts';

const judgement = 'both flows are left alone';

async function serveAt(
  scene: Scene,
  name: string,
  host: string,
  port: number,
): Promise<{ host: string; port: number }> {
  await scene.create(Service, 'stream', {
    metadata: { name },
    spec: { selector: { serves: name }, externalIPs: [host], ports: [{ protocol: 'UDP', port, targetPort: 7000 }] },
  });
  await receiver(scene, name, name);
  return { host, port };
}

export default check(
  {
    id: 'kube-proxy/udp-flows-survive-shared-address',
    rule: "kube-proxy does not clear a UDP flow that goes to another port of a Service's external IP.",
    reports: [kubernetesIssue(129982), kubernetesPull(130484)],
    seconds: 15,
    fixtures: udpFixtures,
    needs: [proxiedNode, externalIpsAllowed],
    knownBugs: [{ bug: 'kubernetes#130484', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, shortcut } = scene;
    shortcut('Two flows are watched for being cleared, in place of the CPU that clearing very many of them takes.');
    await sendPrograms(scene);
    const { host } = addressOf(await create(Service, 'address'));
    const targets = [await serveAt(scene, 'first', host, 7000), await serveAt(scene, 'second', host, 7001)];
    const { answers, afterCleanUp } = await startSender(scene, targets);
    await given('a stream reaches each of two Services at one address', () => eventually(answers, { steady: both }));
    const before = await given('kube-proxy has dealt with their start', () => afterCleanUp(both));
    // That is how a flow that was cleared shows: it begins again, with another port.
    await given('the node gives each flow a source port at random', () => {
      expect(before.arriveFrom, 'the ports that they arrive from').toHaveLength(2);
      expect(before.arriveFrom, 'the ports that they arrive from').not.toEqual(before.sentFrom);
    });

    const after = await given('the endpoints of a third Service change', () => afterCleanUp(both));

    await verify(judgement, () => expect(after.arriveFrom, 'their source ports').toEqual(before.arriveFrom), {
      signature: () => after.steady === both && String(after.arriveFrom) !== String(before.arriveFrom),
    });
  },
);
