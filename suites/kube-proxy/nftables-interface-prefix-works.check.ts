import { check, eventually, expect, state } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { onStandInNode, served, standInNode } from './stand-in-node.ts';

const judgement = 'a call to a Service is served';

interface Outcome {
  answer: string;
  /** What nft said against a rule of kube-proxy's. */
  refusal?: string;
}

export default check(
  {
    id: 'kube-proxy/nftables-interface-prefix-works',
    rule: "In nftables mode, Services work when local traffic is told by a prefix of its interface's name.",
    reports: [kubernetesPull(134024)],
    seconds: 8,
    ...onStandInNode,
    knownBugs: [{ bug: 'kubernetes#134024', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, read } = scene;
    const flags = ['--detect-local-mode=InterfaceNamePrefix', '--pod-interface-name-prefix=veth'];
    const node = await standInNode(scene, flags);

    await node.balance(80);

    const outcome = read<Outcome>('what came of the rules', async () => ({
      refusal: /Error: (.*)\n\s*add rule /.exec(await node.log())?.[1],
      answer: await node.call(80),
    }));
    const decided = state('at work, or refused', (one: Outcome) => one.answer === served || Boolean(one.refusal));
    const { answer, refusal } = await given('kube-proxy has written its rules', () => eventually(outcome, decided));
    await verify(judgement, () => expect(answer, 'the answer').toBe(served), {
      signature: () => answer !== served && refusal === 'Interface does not exist',
    });
  },
);
