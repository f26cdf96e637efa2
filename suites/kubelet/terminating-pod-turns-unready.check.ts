import { atLeast, check, eventually, Pod, timeouts } from 'kube-relapse';
import { podExec } from '../pods/access.ts';
import { kubernetesPull } from '../reports.ts';
import { bystanderOf } from './bystander.ts';
import { container, running } from './container-states.ts';

const judgement = 'the container turns unready';
const ready = container('main', { ready: true });
const unready = container('main', { ready: false, ...running });

export default check(
  {
    id: 'kubelet/terminating-pod-turns-unready',
    rule: 'A container of a terminating pod turns unready when its exec readiness probe begins to fail.',
    reports: [kubernetesPull(140882)],
    seconds: 15,
    needs: [podExec],
    knownBugs: [{ bug: 'kubernetes#140882', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, events } = scene;
    const pod = await create(Pod, 'draining');
    const complaints = events(pod, 'Unhealthy');
    try {
      const control = await bystanderOf(scene, pod);
      await given('a container with an exec readiness probe is ready', () => eventually(pod, ready));

      await pod.delete();
      await given('the kubelet begins to stop it', () => eventually(events(pod, 'Killing'), atLeast(1)));
      await given('its probe would now fail', () => pod.exec(['touch', '/tmp/draining']));

      await verify(judgement, () => eventually(pod, unready, { within: timeouts.kubelet, control }), {
        signature: () =>
          pod.is(ready) && complaints.everyMember.some(({ message }) => message?.includes('context canceled')),
      });
    } finally {
      await pod.exec(['touch', '/tmp/released']).catch(() => undefined);
    }
  },
);
