import { eventually, expect, matches, Pod, state, type Scene } from 'kube-relapse';
import { container, running, statusOf } from './container-states.ts';

export const containerStarts = 'the container starts';

/** Any other failure to create a container may pass, and the kubelet tries again. This one is for good. */
const refusedAsInvalid = container('odd', {
  state: { waiting: { reason: 'CreateContainerError', message: expect.stringContaining('invalid UTF-8') } },
});

const decided = state(
  'running its container "odd", or refused it for an invalid string',
  (pod: Pod) => matches(pod, container('odd', running)) || matches(pod, refusedAsInvalid),
  (pod) => statusOf(pod, 'odd')?.state,
);

/** The fixture's pod has two containers that differ only in a variable's value, so `plain` clears all else of blame. */
export async function verifyOddContainerStarts({ given, verify, create }: Scene): Promise<void> {
  const pod = await create(Pod, 'variables');
  await given('the container with a plain value runs', () => eventually(pod, container('plain', running)));
  const tried = await given('the kubelet has tried the other', () => eventually(pod, decided));

  await verify(containerStarts, () => expect(statusOf(tried, 'odd')?.state).toEqual({ running: expect.anything() }), {
    signature: () => matches(tried, refusedAsInvalid),
  });
}
