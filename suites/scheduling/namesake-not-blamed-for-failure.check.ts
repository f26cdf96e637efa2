import { check, condition, Inconclusive, matches, never, stubWebhook, timeouts, type Pod } from 'kube-relapse';
import { isStillHeld, untilHeld, untilLetThrough } from '../held-calls.ts';
import { kubernetesPull } from '../reports.ts';
import { holdRequests } from '../slow-admission.ts';
import { idlePod, idlePodFixture, turnedDown } from './idle-pods.ts';

const judgement = "the new pod does not get the old one's error";
const binding = 'CREATE db-0';
const bindings = {
  rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['pods/binding'], operations: ['CREATE'] }],
};

export default check(
  {
    id: 'scheduling/namesake-not-blamed-for-failure',
    rule: 'The scheduler does not take a new pod for a deleted one with its name, whose attempt has just failed.',
    reports: [kubernetesPull(138435)],
    seconds: 13,
    fixtures: [idlePodFixture],
    needs: [stubWebhook],
    knownBugs: [{ bug: 'kubernetes#138435', breaks: judgement, race: true }],
  },
  async (scene) => {
    const { given, verify, place, controls, shortcut } = scene;
    shortcut("It looks at the new pod's status, which the same mix-up spoils, and not at the scheduler's memory.");
    const calls = await holdRequests(scene, 8, bindings);
    const old = await place.create(idlePod(scene, 'db-0', {}));
    const oldUid = old.latest.metadata.uid;
    await given('the scheduler is binding a pod', () => untilHeld(calls, binding));

    await old.delete();
    // With a gate it gets no attempt of its own.
    const namesake = await place.create(idlePod(scene, 'db-0', { schedulingGates: [{ name: 'example.com/wait' }] }));

    const wasInTime = await isStillHeld(calls, binding);
    // A fixed scheduler that has not heard of the new pod writes the error to it too.
    if (!wasInTime) throw new Inconclusive('the binding went on before the scheduler had time to hear of the new pod');
    await given('the binding is let through, and so fails', () => untilLetThrough(calls, binding));
    const blamed = condition('PodScheduled', 'False', { reason: 'SchedulerError' });
    await verify(judgement, () => never(namesake, blamed, { during: timeouts.event, control: controls.scheduler }), {
      signature: ({ value }) => matches(value as Pod, turnedDown(new RegExp(`UID in precondition: ${oldUid}`))),
      raceWasRun: () => wasInTime,
    });
  },
);
