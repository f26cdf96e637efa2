import { atLeast, eventually, Job, Pod, type Scene, type Watched } from 'kube-relapse';

const failing = 'container-a';

/**
 * The report's Job with this many pods at once, none of which fails until it is let go. So no replacement fails
 * either, and the number of failures is the check's to choose.
 */
export async function jobWithHeldPods(
  { manifest, create, all, watch }: Scene,
  count: number,
): Promise<{ job: Watched<Job>; held: Watched<Pod>[] }> {
  const [collector, held] = manifest(Job, 'my-pod').spec?.template.spec?.containers ?? [];
  const command = ['sh', '-c', 'until [ -e /dev/shm/fail ]; do sleep 1; done; sleep 1; exit 1'];
  const template = { spec: { containers: [{ ...collector }, { ...held, command }] } };
  const job = await create(Job, 'my-pod', { spec: { parallelism: count, completions: count, template } });
  const waits = { status: { containerStatuses: [{ name: failing, state: { running: {} } }] } };
  const pods = await eventually(all(Pod), atLeast<Pod>(count, waits));
  return { job, held: pods.map(({ metadata }) => watch(Pod, metadata.name ?? '')) };
}

export async function letFail(pods: Watched<Pod>[]): Promise<void> {
  await Promise.all(pods.map((pod) => pod.exec(['touch', '/dev/shm/fail'], failing)));
}
