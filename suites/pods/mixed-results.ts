import { eventually, expect, Pod, state, type Scene, type Watched } from 'kube-relapse';

export const containerNames = ['collector', 'container-a', 'container-b', 'container-c'];

const allEnded = state(
  'all four containers ended, and the phase final',
  ({ status }: Pod) =>
    ['Succeeded', 'Failed'].includes(status?.phase ?? '') &&
    status?.containerStatuses?.filter((container) => container.state?.terminated).length === containerNames.length,
);

/** The report's pod after it has run, with just this container having failed. */
export function endedPod({ given, create }: Scene, failing: string): Promise<Watched<Pod>> {
  return given(`a pod ends with ${failing} failed`, async () => {
    const pod = await create(Pod, 'my-pod', { metadata: { name: `my-pod-${failing}`, annotations: { failing } } });
    const { status } = await eventually(pod, allEnded);
    const failed = status?.containerStatuses?.filter((container) => container.state?.terminated?.exitCode !== 0);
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
