import { check, eventually, expect, gone, stubWebhook, twoNodes } from 'kube-relapse';
import { untilLetThrough } from '../held-calls.ts';
import { kubernetesIssue } from '../reports.ts';
import { idlePodFixture } from '../scheduling/idle-pods.ts';
import { lowestPriorities } from './priorities.ts';
import { backgroundPreemption, victimDeletion, wakeDuringPreemption } from './slow-victims.ts';

const judgement = 'the victim is asked for once';

export default check(
  {
    id: 'preemption/victim-preempted-only-once',
    rule: 'A pod does not preempt its victim again while the first request to delete it is under way.',
    reports: [kubernetesIssue(134249)],
    seconds: 12,
    fixtures: [idlePodFixture],
    needs: [twoNodes, lowestPriorities, backgroundPreemption, stubWebhook],
    knownBugs: [{ bug: 'kubernetes#134249', breaks: judgement, race: true }],
  },
  async (scene) => {
    const { given, verify } = scene;
    const { victims, calls, wasInTime } = await wakeDuringPreemption(scene, ['victim']);

    const log = await given('the first request is let through', () => untilLetThrough(calls, victimDeletion));
    await given('the victim goes', () => Promise.all(victims.map((victim) => eventually(victim, gone))));

    // The server may ask again about one request, but only when it has had an answer.
    const meanwhile = log.slice(0, log.indexOf(`answered ${victimDeletion}`));
    const requests = meanwhile.filter((call) => call === `received ${victimDeletion}`).length;
    await verify(judgement, () => expect(requests, 'the requests under way at once').toBe(1), {
      signature: () => requests > 1,
      raceWasRun: () => wasInTime,
    });
  },
);
