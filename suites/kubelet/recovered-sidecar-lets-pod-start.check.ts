import { check, eventually, expect, matches, phase, Pod, timeouts } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { podLogs } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { bystanderOf } from './bystander.ts';
import { container, initContainer, running } from './container-states.ts';

const judgement = 'the main container starts';
const crashed = initContainer('sidecar', { state: { terminated: {} } });
const thirdRun = { restartCount: 2, ...running };

export default check(
  {
    id: 'kubelet/recovered-sidecar-lets-pod-start',
    rule: 'A pod that is never restarted starts once its sidecar, having crashed at first, passes its startup probe.',
    reports: [kubernetesIssue(132826)],
    seconds: 35,
    needs: [sidecars, podLogs],
    knownBugs: [{ bug: 'kubernetes#132826', breaks: judgement, race: true }],
  },
  async (scene) => {
    const { given, verify, create, read } = scene;
    const pod = await create(Pod, 'shaky-start');
    const control = await bystanderOf(scene, pod);
    await given('the sidecar crashes twice and runs again', () => eventually(pod, initContainer('sidecar', thirdRun)));
    const log = read('its log', () => pod.logs('sidecar'));
    await given('it would now pass its probe', () => eventually(log, expect.stringContaining('healthy')));

    await verify(judgement, () => eventually(pod, container('main', running), { within: timeouts.kubelet, control }), {
      // With its prober gone the sidecar is shown as started, while the kubelet still waits for a result.
      signature: () => pod.is(phase('Pending')) && pod.is(initContainer('sidecar', { ...thirdRun, started: true })),
      // The prober gives up only if it finds the sidecar terminated, rather than waiting or running again.
      raceWasRun: () => pod.seen.some((version) => matches(version, crashed)),
    });
  },
);
