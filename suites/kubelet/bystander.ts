import { controlManifest, eventually, expect, gone, phase, Pod } from 'kube-relapse';
import type { Control, Scene, Watched } from 'kube-relapse';

/**
 * Starts a pod on the neighbour's node, and resolves to a control in which the kubelet removes it. A busy kubelet
 * cannot both start and remove a pod in half a window.
 */
export function bystanderOf({ given, place, cluster }: Scene, neighbour: Watched<Pod>): Promise<Control> {
  return given('its kubelet starts another pod', async () => {
    const { spec } = await eventually(neighbour, { spec: { nodeName: expect.any(String) } });
    const bystander = await place.create(await controlManifest(cluster, Pod, { spec: { nodeName: spec?.nodeName } }));
    await eventually(bystander, phase('Running'));
    return async () => {
      await bystander.delete();
      await eventually(bystander, gone);
    };
  });
}
