import { atLeast, eventually, Pod, runLabel, type Scene, type Watched } from 'kube-relapse';

/** A minReadySeconds that never runs out during a check, so that no verdict depends on being quick. */
export const anHour = 3600;

/** What a template and its pods have in common at one step of a rollout. */
export function version(number: number): { metadata: { labels: { version: string } } } {
  return { metadata: { labels: { version: String(number) } } };
}

type Pods = [Watched<Pod>, Watched<Pod>, ...Watched<Pod>[]];

/** The pods of this version once there are several, in the order of their names. */
export async function podsAt({ all, watch }: Scene, number: number, count: 2 | 3): Promise<Pods> {
  const pods = await eventually(all(Pod, version(number)), atLeast<Pod>(count));
  const names = pods.map(({ metadata }) => metadata.name ?? '');
  return names.toSorted().map((name) => watch(Pod, name)) as Pods;
}

/** The first pod of this version. */
export async function podAt({ all, watch }: Scene, number: number): Promise<Watched<Pod>> {
  const [pod] = await eventually(all(Pod, version(number)), atLeast<Pod>(1));
  return watch(Pod, pod?.metadata.name ?? '');
}

/** Speaks for the kubelet of a pod that has none. The time counts back from its creation, which is by the server's clock. */
export async function markReady({ shortcut }: Scene, pod: Watched<Pod>, secondsAgo: number = 0): Promise<void> {
  shortcut('The pods run nowhere: the check writes their status, and chooses since when they have been Ready.');
  const since = new Date(Date.parse(pod.latest.metadata.creationTimestamp ?? '') - secondsAgo * 1000);
  const conditions = [{ type: 'Ready', status: 'True', lastTransitionTime: since.toISOString() }];
  await pod.patch({ status: { phase: 'Running', conditions } }, { subresource: 'status' });
}

export async function markAvailable(scene: Scene, ...pods: Watched<Pod>[]): Promise<void> {
  await Promise.all(pods.map((pod) => markReady(scene, pod, 2 * anHour)));
}

/** Keeps a pod Terminating once it is deleted. The run's label lets clean-up take the finalizer off. */
export async function holdByFinalizer({ cluster }: Scene, pod: Watched<Pod>): Promise<void> {
  await pod.patch({ metadata: { labels: { [runLabel]: cluster.run.runId }, finalizers: ['example.com/hold'] } });
}
