import { addedContainers, eventually, expect, Pod, state, type Scene, type Watched } from 'kube-relapse';

export const containerNames = ['collector', 'container-a', 'container-b', 'container-c'];

const allEnded = state(
  'all four containers ended, and the phase final',
  ({ status }: Pod) =>
    ['Succeeded', 'Failed'].includes(status?.phase ?? '') &&
    containerNames.every((name) => status?.containerStatuses?.find((one) => one.name === name)?.state?.terminated),
);

/** The report's pod after it has run, with just this container having failed. */
export function endedPod({ given, create }: Scene, failing: string): Promise<Watched<Pod>> {
  return given(`a pod ends with ${failing} failed`, async () => {
    const pod = await create(Pod, 'my-pod', { metadata: { name: `my-pod-${failing}`, annotations: { failing } } });
    const ended = await eventually(pod, allEnded);
    // The phase and STATUS go by every container, so one more makes it another experiment.
    expect(
      addedContainers(ended).map(({ name }) => name),
      'the containers that the cluster added',
    ).toEqual([]);
    const failed = ended.status?.containerStatuses?.filter((container) => container.state?.terminated?.exitCode !== 0);
    expect(
      failed?.map(({ name }) => name),
      'the containers that failed',
    ).toEqual([failing]);
    return pod;
  });
}

export const statusIsError = 'STATUS is Error';

export async function verifyStatusIsError({ verify }: Scene, pod: Watched<Pod>): Promise<void> {
  const status = await pod.column('STATUS').now();
  await verify(statusIsError, () => expect(status, 'STATUS').toEqual('Error'), {
    signature: () => status === 'Completed',
  });
}
