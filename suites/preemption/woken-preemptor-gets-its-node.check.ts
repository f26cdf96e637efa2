import { check, eventually, gone, matches, stubWebhook, twoNodes, type Pod } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { hasNode, idlePodFixture, turnedDown } from '../scheduling/idle-pods.ts';
import { lowestPriorities } from './priorities.ts';
import { backgroundPreemption, wakeDuringPreemption } from './slow-victims.ts';

const judgement = 'the preemptor gets a node';

/** Every 30 s the scheduler tries again each pod that has waited for five minutes. */
const lastResortMs = 360_000;

export default check(
  {
    id: 'preemption/woken-preemptor-gets-its-node',
    rule: 'A pod that was woken while it was preempting gets a node in the end, even if its victims leave unnoticed.',
    reports: [kubernetesPull(139162)],
    seconds: 380,
    slow: true,
    fixtures: [idlePodFixture],
    needs: [twoNodes, lowestPriorities, backgroundPreemption, stubWebhook],
    knownBugs: [{ bug: 'kubernetes#139162', breaks: judgement, race: true }],
  },
  async (scene) => {
    const { given, verify, controls } = scene;
    // Before 1.35 a preemptor is not held back for its last victim, so there are two. They match only one of its terms,
    // and the scheduler overlooks the going of such a pod: kubernetes#139161.
    const { preemptor, victims, wasInTime } = await wakeDuringPreemption(scene, ['victim-a', 'victim-b'], {
      tier: 'batch',
    });

    await given('the victims go', () => Promise.all(victims.map((victim) => eventually(victim, gone))));

    const window = { within: lastResortMs, controlAfterwards: controls.scheduler };
    await verify(judgement, () => eventually(preemptor, hasNode, window), {
      signature: ({ value }) => matches(value as Pod, turnedDown(/match pod anti-affinity/)),
      raceWasRun: () => wasInTime,
    });
  },
);
