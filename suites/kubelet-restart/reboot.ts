import { condition, eventually, expect, kubeletRestart, Pod, state, type Scene } from 'kube-relapse';
import { statusOf } from '../kubelet/container-states.ts';
import { onNode } from '../nodes.ts';

export const podIsPending = 'the pod is Pending meanwhile';

/** Kills the sandbox and containers of the pod whose UID is $1, and waits until the runtime has seen them go. */
const killPod = `
  export CONTAINERD_NAMESPACE=k8s.io
  ids=$(ctr containers list --quiet 'labels."io.kubernetes.pod.uid"=="'"$1"'"')
  [ -n "$ids" ] || { echo "the runtime has no container of the pod $1" >&2; exit 1; }
  for id in $ids; do ctr tasks kill --signal KILL "$id" || true; done
  while ctr tasks list --quiet | grep -qF "$ids"; do sleep 0.2; done
`;

/** The fixture's init container, `prepare`, does its work at the first start and hangs at the second. */
export async function verifyPendingAfterReboot({ given, verify, create, use, shortcut }: Scene): Promise<void> {
  shortcut("Instead of a reboot, the pod's sandbox and containers are killed while the kubelet is down.");
  const kubelet = use(kubeletRestart);
  const pod = await create(Pod, 'rebooted', { spec: onNode(kubelet.node) });
  const before = await given('a pod is ready', () => eventually(pod, condition('Ready')));

  const kill = ['timeout', '20', 'sh', '-c', killPod, 'sh', before.metadata.uid ?? ''];
  await given('its node reboots', () => kubelet.restart(() => kubelet.run(kill)));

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
