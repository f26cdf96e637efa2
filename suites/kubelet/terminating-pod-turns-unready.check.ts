import semver from 'semver';
import { atLeast, check, eventually, need, Pod, timeouts, Unmet, usableNodes } from 'kube-relapse';
import { podExec } from '../pods/access.ts';
import { kubernetesPull } from '../reports.ts';
import { bystanderOf } from './bystander.ts';
import { container, running } from './container-states.ts';

const judgement = 'the container turns unready';
const ready = container('main', { ready: true });
const unready = container('main', { ready: false, ...running });

/** CRI-O allows it since https://github.com/cri-o/cri-o/pull/9614. Releases before 1.36 are not known to have that. */
const execWhileStopping = need({
  name: 'a runtime that runs commands in a terminating container',
  async find(cluster) {
    const runtimes = (await cluster.find(usableNodes)).map(({ status }) => status?.nodeInfo?.containerRuntimeVersion);
    const old = runtimes.find((one) => one?.startsWith('cri-o:') && semver.lt(semver.coerce(one) ?? '0.0.0', '1.36.0'));
    if (old)
      throw new Unmet(
        `${old} may run no command in a terminating container`,
        'Use containerd, or CRI-O 1.36 or later.',
      );
  },
});

export default check(
  {
    id: 'kubelet/terminating-pod-turns-unready',
    rule: 'A container of a terminating pod turns unready when its exec readiness probe begins to fail.',
    reports: [kubernetesPull(140882)],
    seconds: 15,
    needs: [podExec, execWhileStopping],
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
