import { eventually, expect, Pod, timeouts, type Scene } from 'kube-relapse';
import { container, running } from './container-states.ts';

export const containerStarts = 'the container starts';

const refusedAsInvalid = { reason: 'CreateContainerError', message: expect.stringContaining('invalid UTF-8') };

/** The fixture's pod has two containers that differ only in a variable's value, so `plain` clears all else of blame. */
export async function verifyOddContainerStarts({ given, verify, create, controls }: Scene): Promise<void> {
  const pod = await create(Pod, 'variables');
  await given('the container with a plain value runs', () => eventually(pod, container('plain', running)));

  await verify(
    containerStarts,
    () => eventually(pod, container('odd', running), { within: timeouts.kubelet, control: controls.kubeletOf(pod) }),
    {
      signature: () => pod.is(container('odd', { state: { waiting: refusedAsInvalid } })),
    },
  );
}
