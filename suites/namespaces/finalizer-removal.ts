import { expect, type ConfigMap, type Scene, type Watched } from 'kube-relapse';
import { answerTo } from '../answers.ts';

export const finalizerIsRemovable = 'its finalizer can be removed';

export async function verifyFinalizerIsRemovable(scene: Scene, held: Watched<ConfigMap>): Promise<void> {
  const { verify, namespace } = scene;
  const removal = await answerTo(scene, 'the removal', () => held.patch({ metadata: { finalizers: null } }), [404]);
  await verify(finalizerIsRemovable, () => expect(removal).toEqual({ outcome: 'accepted' }), {
    signature: () => removal.message === `namespaces "${namespace}" not found`,
  });
}
