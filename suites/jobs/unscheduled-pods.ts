import { eventually, Pod, type Job, type Scene, type Watched } from 'kube-relapse';

const statusByHand = 'The pods are never scheduled; the check writes the status that a kubelet would.';

export function ownedBy({ name }: Pick<Watched<Job>, 'name'>): { metadata: { labels: Record<string, string> } } {
  return { metadata: { labels: { 'batch.kubernetes.io/job-name': name } } };
}

/** Waits for a Job's only pod, and gives it this status. */
export async function reportOnPod(
  { all, watch, shortcut }: Scene,
  job: Pick<Watched<Job>, 'name'>,
  status: object,
): Promise<Watched<Pod>> {
  shortcut(statusByHand);
  const [created] = await eventually(all(Pod, ownedBy(job)), [{}]);
  const pod = watch(Pod, created?.metadata.name ?? '');
  await pod.patch({ status }, { subresource: 'status' });
  return pod;
}
