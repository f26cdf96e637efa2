import { check, eventually, expect, matches, phase, Pod, state } from 'kube-relapse';
import { onNode } from '../nodes.ts';
import { kubernetesPull } from '../reports.ts';
import { claimFrom, deviceFixtures, publish } from './devices.ts';
import { stubDriver } from './stub-driver.ts';

const judgement = 'the second pod runs';

const waiting = { message: expect.stringMatching(/unable to get claim info for \w*[Cc]laim own/) };
const lacksClaim = { status: { containerStatuses: [{ name: 'main', state: { waiting } }] } };

export default check(
  {
    id: 'dra/second-claim-is-prepared',
    rule: 'A pod starts with a claim that its node has already prepared for another pod, and a new one after it.',
    reports: [kubernetesPull(135919)],
    seconds: 14,
    fixtures: deviceFixtures,
    needs: [stubDriver],
    knownBugs: [{ bug: 'kubernetes#135919', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, send } = scene;
    const { node, driver } = scene.use(stubDriver);
    await publish(scene, 'pair', { driver });
    await Promise.all(['shared', 'own'].map((name) => send(claimFrom(scene, 'one', { metadata: { name } }))));
    const first = await create(Pod, 'first', { spec: onNode(node) });
    // The kubelet may ask for a claim before the API server lets it, and would try again only a minute later.
    first.keepNudging();
    await given('a pod runs with the shared claim', () => eventually(first, phase('Running')));

    const second = await create(Pod, 'second', { spec: onNode(node) });
    second.keepNudging();

    const settled = state(
      'running, or short of a claim',
      (pod: Pod) => matches(pod, phase('Running')) || matches(pod, lacksClaim),
    );
    const seen = await given('the kubelet has tried the second pod', () => eventually(second, settled));
    await verify(judgement, () => expect(seen.status?.phase, "the second pod's phase").toBe('Running'), {
      signature: () => matches(seen, lacksClaim),
    });
  },
);
