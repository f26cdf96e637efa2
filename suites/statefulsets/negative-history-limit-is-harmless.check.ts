import {
  check,
  controllerManagerRestart,
  eventually,
  expect,
  never,
  Pod,
  state,
  StatefulSet,
  timeouts,
} from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { containersOf, hasPanicked, runningIn } from './crashes.ts';

const judgement = 'the controller manager keeps running';

export default check(
  {
    id: 'statefulsets/negative-history-limit-is-harmless',
    rule: 'A StatefulSet with a negative revisionHistoryLimit does not crash the controller manager.',
    reports: [kubernetesIssue(129018)],
    seconds: 5,
    // Where the bug is, every controller stops until the kubelet has restarted the process.
    needs: [controllerManagerRestart],
    alone: true,
    fixtures: ['statefulsets/db.yaml'],
    knownBugs: [{ bug: 'kubernetes#129018', breaks: judgement }],
  },
  async ({ given, verify, create, place, controls }) => {
    const system = await place.visit('kube-system', [Pod]);
    const managers = system.all(Pod, { metadata: { labels: { component: 'kube-controller-manager' } } });
    await given('the controller manager is at work', controls.statefulSetController);
    const running = state('running', (pods: Pod[]) => runningIn(pods).length > 0);
    const before = runningIn(await given('its pod says so', () => eventually(managers, running)));
    const crashed = state('ended by a panic', (pods: Pod[]) => hasPanicked(pods, before), containersOf);

    const set = await create(StatefulSet, 'db', { spec: { revisionHistoryLimit: -1 } });

    try {
      await given('the controller takes it up', () => eventually(set, { status: { observedGeneration: 1 } }));
      const window = { during: timeouts.statusUpdate, control: controls.statefulSetController };
      const held = await verify(judgement, () => never(managers, crashed, window), {
        signature: () => hasPanicked(managers.latest, before),
      });
      if (held) await given('nothing else stopped it', () => expect(runningIn(managers.latest)).toEqual(before));
    } finally {
      // Deleting the namespace would not do: that needs the controller manager, which this object crashes at each start.
      await set.delete();
    }
    await given('the controller manager is at work afterwards', controls.statefulSetController);
  },
);
