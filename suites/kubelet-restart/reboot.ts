import { condition, eventually, expect, kubeletRestart, Pod, state, type Scene } from 'kube-relapse';
import { statusOf } from '../kubelet/container-states.ts';
import { onNode } from '../nodes.ts';
import { kill } from './runtime.ts';

export const podIsPending = 'the pod is Pending meanwhile';

/** The fixture's init container, `prepare`, does its work at the first start and hangs at the second. */
export async function verifyPendingAfterReboot({ given, verify, create, use, shortcut }: Scene): Promise<void> {
  shortcut("Instead of a reboot, the pod's sandbox and containers are killed while the kubelet is down.");
  const kubelet = use(kubeletRestart);
  const pod = await create(Pod, 'rebooted', { spec: onNode(kubelet.node) });
  const before = await given('a pod is ready', () => eventually(pod, condition('Ready')));

  await given('its node reboots', () => kubelet.restart(() => kill(kubelet, before)));

  const preparingAgain = state('running a new "prepare" container', (now: Pod) => {
    const prepare = statusOf(now, 'prepare');
    return Boolean(prepare?.state?.running) && prepare?.containerID !== statusOf(before, 'prepare')?.containerID;
  });
  const after = await given('the pod initializes again', () => eventually(pod, preparingAgain));
  await given('its main container is down', () => expect(statusOf(after, 'main')?.state?.running).toBeUndefined());

  await verify(podIsPending, () => expect(after.status?.phase, 'the phase').toBe('Pending'), {
    signature: () => after.status?.phase === 'Running',
  });
}
