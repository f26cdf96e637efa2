import { eventually, expect, Pod, state, type CheckMetadata, type Scene } from 'kube-relapse';
import { container, running, statusOf } from './container-states.ts';

const [kubeletAsks, containerStarts] = ['the kubelet asks the runtime for the container', 'the container starts'];

/** The runtime is the one that unmarshals; the kubelet's own failure says "while marshaling". */
const runtimeRefuses = /unmarshalling request/;

/** Either of the two can choke on a value that is not UTF-8, and each has releases of its own. */
export function chokesOnTheValue(kubeletBug: string): Pick<CheckMetadata, 'knownBugs'> {
  return {
    knownBugs: [
      { bug: kubeletBug, breaks: kubeletAsks },
      { bug: 'containerd#13455', breaks: containerStarts },
    ],
  };
}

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
  const signature = (): boolean =>
    waiting?.reason === 'CreateContainerError' && /invalid UTF-8/.test(waiting.message ?? '');
  const inKubelet = runtimeRefuses.test(waiting?.message ?? '') ? undefined : waiting;
  if (await verify(kubeletAsks, () => expect(inKubelet, "the kubelet's error").toBeUndefined(), { signature }))
    await verify(containerStarts, () => expect(waiting, "the runtime's error").toBeUndefined(), { signature });
}
