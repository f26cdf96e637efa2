import { attempt, expect, type ConfigMap, type Scene, type Watched } from 'kube-relapse';

export const finalizerIsRemovable = 'its finalizer can be removed';

export async function verifyFinalizerIsRemovable(
  { given, verify, namespace }: Scene,
  held: Watched<ConfigMap>,
): Promise<void> {
  const removal = await attempt(() => held.patch({ metadata: { finalizers: null } }), { statuses: [404] });
  await given('the server answers', () => expect(removal.outcome).not.toBe('dropped'));
  await verify(finalizerIsRemovable, () => expect(removal).toEqual({ outcome: 'accepted' }), {
    signature: () => removal.message === `namespaces "${namespace}" not found`,
  });
}
