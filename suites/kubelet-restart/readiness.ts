import { eventually, expect, history, kubeletRestart, Pod, state, stays, timeouts, type Scene } from 'kube-relapse';
import { container, statusOf } from '../kubelet/container-states.ts';
import { onNode } from '../nodes.ts';

export const staysReady = 'the container stays ready';

/** From 1.35 a kubelet trusts the readiness of a container that started over 10 s before it, to the second. */
export const settledMs = 11_000;

/** It goes by the container's status, since the node controller also writes the pod's Ready condition. */
export async function verifyStaysReady(scene: Scene, probe: 'readiness' | 'liveness'): Promise<void> {
  const { given, verify, create, read, use, controls } = scene;
  const kubelet = use(kubeletRestart);
  const pod = await create(Pod, probe, { spec: onNode(kubelet.node) });
  const ready = container('main', { ready: true });
  await given(`a container with a ${probe} probe is ready`, () => eventually(pod, ready));

  await given('it has been up for a while', () => stays(pod, ready, { during: settledMs }));

  // A busy kubelet sends only a pod's newest status, so a quick result would hide the lapse before it.
  await given('its probes give no result', () => pod.exec(['touch', '/tmp/held']));
  await given('the kubelet restarts', () => kubelet.restart());
  await given('it is at work again', controls.kubeletOf(pod));
  await given('the probes go on', () => pod.exec(['rm', '/tmp/held']));
  const probes = read('the count of probes', async () => (await pod.exec(['cat', '/tmp/probes'])).length);
  const soFar = await given('the probes are counted', () => probes.now());
  const twoMore = state(`at least ${soFar + 2}`, (count: number) => count >= soFar + 2);
  await given('the new kubelet has seen a probe through', () => eventually(probes, twoMore));
  await given('it has had time to send the result', () =>
    eventually(pod, ready, { within: timeouts.kubelet, patience: 0 }).catch(() => undefined),
  );

  const statuses = (await history(pod)).map((version) => statusOf(version, 'main'));
  const lapses = statuses.slice(statuses.findIndex((one) => one?.ready)).filter((one) => !one?.ready);
  const described = lapses.map((one) => `unready, ${one?.restartCount} restarts`);
  await verify(staysReady, () => expect(described, 'lapses in readiness').toEqual([]), {
    signature: () =>
      lapses.length > 0 &&
      lapses.every((one) => one?.state?.running && one.restartCount === 0) &&
      statuses.at(-1)?.ready === true,
  });
}
