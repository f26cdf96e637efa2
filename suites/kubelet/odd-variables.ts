import { eventually, expect, Pod, state, type Scene } from 'kube-relapse';
import { container, running, statusOf } from './container-states.ts';

export const containerStarts = 'the container starts';

/** A runtime that is only slow fails in these words, and the kubelet's next try succeeds. */
const passingTrouble = /deadline exceeded|timed out|is reserved/;

const dealtWith = state('past its odd container, for better or worse', (pod: Pod) => {
  const { running: started, waiting } = statusOf(pod, 'odd')?.state ?? {};
  return (
    Boolean(started) ||
    (/Container(Config)?Error$/.test(waiting?.reason ?? '') && !passingTrouble.test(waiting?.message ?? ''))
  );
});

/** The fixture's pod has two containers that differ only in a variable's value, so `plain` clears all else of blame. */
export async function verifyOddContainerStarts({ given, verify, create }: Scene): Promise<void> {
  const pod = await create(Pod, 'variables');
  await given('the container with a plain value runs', () => eventually(pod, container('plain', running)));
  const tried = await given('the kubelet has tried the other', () => eventually(pod, dealtWith));

  const { waiting } = statusOf(tried, 'odd')?.state ?? {};
  await verify(containerStarts, () => expect(waiting, 'what keeps it from starting').toBeUndefined(), {
    signature: () => waiting?.reason === 'CreateContainerError' && /invalid UTF-8/.test(waiting.message ?? ''),
  });
}
