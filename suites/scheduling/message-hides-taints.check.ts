import { check, eventually, expect, extraNodes } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { addNode, clearingPods, extraNodeTolerations, onExtraNodes } from './extra-nodes.ts';
import { idlePod, idlePodFixture, placed, turnedDown } from './idle-pods.ts';

const judgement = 'the message does not name the taint';
const taint = 'example.com/another-tenant';

export default check(
  {
    id: 'scheduling/message-hides-taints',
    rule: 'The status of a pod that a taint keeps off a node does not say which taint that is.',
    reports: [kubernetesPull(134740)],
    seconds: 3,
    fixtures: [idlePodFixture],
    needs: [extraNodes],
    spare: 'control plane',
    leaveUnset: ['nodeSelector'],
    knownBugs: [{ bug: 'kubernetes#134740', breaks: judgement }],
  },
  clearingPods(async (scene) => {
    const { given, verify, place } = scene;
    await given('a node has a taint', () => addNode(scene, { taint }));
    const tolerations = [...extraNodeTolerations, { key: taint, operator: 'Exists' }];
    await given('the scheduler knows that node', () =>
      placed(scene, idlePod(scene, 'tolerant', { ...onExtraNodes(scene), tolerations })),
    );

    const pod = await place.create(idlePod(scene, 'outsider', onExtraNodes(scene)));

    const { status } = await given('a taint keeps a pod off it', () =>
      eventually(pod, turnedDown(/untolerated taint/)),
    );
    const message = status?.conditions?.find(({ type }) => type === 'PodScheduled')?.message ?? '';
    await verify(judgement, () => expect(message, "the scheduler's message").not.toContain(taint), {
      signature: () => message.includes(`untolerated taint {${taint}: `),
    });
  }),
);
