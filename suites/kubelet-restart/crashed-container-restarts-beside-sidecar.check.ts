import { check, condition, eventually, kubeletRestart, Pod, stays, timeouts } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { container, initContainer, running } from '../kubelet/container-states.ts';
import { onNode } from '../nodes.ts';
import { kubernetesIssue } from '../reports.ts';
import { settledMs } from './readiness.ts';

const judgement = 'the container is restarted';
const sidecarUp = initContainer('sidecar', { started: true, restartCount: 0, ...running });
const restarted = container('main', { restartCount: 1, ...running });

export default check(
  {
    id: 'kubelet-restart/crashed-container-restarts-beside-sidecar',
    rule: 'A restarted kubelet restarts a crashed container whose pod has a sidecar with a startup probe.',
    reports: [kubernetesIssue(136910)],
    seconds: 33,
    needs: [kubeletRestart, sidecars],
    spare: 'node',
    knownBugs: [{ bug: 'kubernetes#136910', breaks: judgement }],
  },
  async ({ given, verify, create, use, controls }) => {
    const kubelet = use(kubeletRestart);
    const pod = await create(Pod, 'meshed', { spec: onNode(kubelet.node) });
    const control = controls.kubeletOf(pod);
    await given('a pod with such a sidecar is ready', () => eventually(pod, condition('Ready')));
    await given('the sidecar has been up for a while', () => stays(pod, sidecarUp, { during: settledMs }));
    await given('the kubelet restarts', () => kubelet.restart());
    await given('it is at work again', control);

    await given('the main container is told to crash', () => pod.exec(['touch', '/tmp/crash'], 'main'));

    await verify(judgement, () => eventually(pod, restarted, { within: timeouts.kubelet, control }), {
      signature: () =>
        pod.is(sidecarUp) && pod.is(container('main', { restartCount: 0, state: { terminated: { exitCode: 1 } } })),
    });
  },
);
