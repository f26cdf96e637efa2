import { check, condition, eventually, expect, gone } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { proxiedNode } from './needs.ts';
import { both, nobody, receiver, second, steadyStream, udpFixtures } from './udp-stream.ts';

const judgement = 'the stream goes to the new pod';

export default check(
  {
    id: 'kube-proxy/udp-stream-leaves-replaced-pod',
    rule: 'A steady UDP stream moves to another pod when its own stops being ready and is then deleted.',
    reports: [kubernetesIssue(125467)],
    seconds: 20,
    fixtures: udpFixtures,
    needs: [proxiedNode],
    knownBugs: [{ bug: 'kubernetes#125467', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify } = scene;
    const { pod, answers, afterCleanUp } = await steadyStream(scene);
    await receiver(scene, 'second');
    await given('a second pod serves too', () => eventually(answers, { fresh: both }));

    await pod.exec(['sh', '-c', 'kill -USR2 1']);
    await given('the first is not ready', () => eventually(pod, condition('Ready', 'False')));
    await given('it gets no new flows', () => eventually(answers, { fresh: second }));
    await pod.delete();
    await given('it is gone', () => eventually(pod, gone));

    const { steady } = await given('kube-proxy has dealt with that', () => afterCleanUp(second));
    await verify(judgement, () => expect(steady, 'who gets the stream').toBe(second), {
      signature: () => steady === nobody,
    });
  },
);
