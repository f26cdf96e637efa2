import { check, condition, eventually, expect, history, phase, Pod, stays, timeouts } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { lapsesIn, lapsesOnlyOnStopping, showsBothStatuses, stopPodsUntilBothAreSent } from './last-statuses.ts';

const judgement = 'no status drops the address';

export default check(
  {
    id: 'kubelet/finishing-pod-keeps-its-ip',
    rule: 'Once a pod has shown an IP address, every later status shows it too.',
    reports: [kubernetesIssue(125370)],
    seconds: 20,
    knownBugs: [{ bug: 'kubernetes#125370', breaks: judgement, race: true }],
  },
  async (scene) => {
    const { given, verify, create, shortcut } = scene;
    shortcut("Besides the report's pod, others are deleted and changed as they stop, to show that the race was run.");
    const brief = await create(Pod, 'brief');
    const stopped = await given('pods are stopped', () => stopPodsUntilBothAreSent(scene));
    await given('a pod finishes by itself', () => eventually(brief, phase('Succeeded')));
    await given('the kubelet takes its sandbox down', () =>
      eventually(brief, condition('PodReadyToStartContainers', 'False')),
    );
    await given('its last updates have had time to arrive', () =>
      stays(brief, phase('Succeeded'), { during: timeouts.statusUpdate }),
    );

    const lives = [await history(brief), ...stopped];

    const dropped = lives.flatMap(lapsesIn).map(({ metadata, status }) => `${metadata.name} when ${status?.phase}`);
    await verify(judgement, () => expect(dropped, 'statuses without the IP').toEqual([]), {
      signature: () => dropped.length > 0 && lives.every(lapsesOnlyOnStopping),
      raceWasRun: () => stopped.some(showsBothStatuses),
    });
  },
);
