import {
  eventually,
  expect,
  Namespace,
  need,
  Pod,
  type CheckMetadata,
  type KubeObject,
  type Scene,
  type Watched,
} from 'kube-relapse';

export const contentRemaining = 'NamespaceContentRemaining';

export const namespaceWatch = need({
  name: 'leave to watch namespaces',
  kinds: [Namespace],
  find: () => Promise.resolve(),
});

export const withAHeldPod = {
  fixtures: ['namespaces/held-pod.yaml'],
  needs: [namespaceWatch],
} satisfies Partial<CheckMetadata>;

/** Deletes the check's own namespace, and waits until its controller has done all that it will while `held` is there. */
export async function deleteNamespaceAround(
  { given, place, namespace: name }: Scene,
  held: Watched<KubeObject>,
): Promise<Watched<Namespace>> {
  const namespace = await place.watchClusterWide(Namespace, name);
  await namespace.delete();
  // The conditions are the last thing that the controller writes in a round.
  await given('the namespace controller has been round', () =>
    eventually(namespace, { status: { conditions: [{ type: contentRemaining }] } }),
  );
  await given(`a finalizer holds ${held.label}`, () =>
    eventually(held, { metadata: { deletionTimestamp: expect.any(String), finalizers: ['example.com/hold'] } }),
  );
  return namespace;
}

export function createHeldPod({ create, shortcut }: Scene): Promise<Watched<Pod>> {
  shortcut('The pod never runs; a finalizer keeps it from going.');
  return create(Pod, 'held');
}
