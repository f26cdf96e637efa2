import { CSINode, eventually, Pod, VolumeAttachment, type Scene } from 'kube-relapse';
import { verifyNoCrash } from '../crashes.ts';
import { addNode } from '../scheduling/extra-nodes.ts';

export const inlineVsphereFixture = 'storage/inline-vsphere.yaml';

/** What a kubelet writes to have the controller manager attach its vSphere volumes, and do so through CSI. */
const attachedByController = { 'volumes.kubernetes.io/controller-managed-attach-detach': 'true' };
const migrated = { 'storage.alpha.kubernetes.io/migrated-plugins': 'kubernetes.io/vsphere-volume' };

/** Gives a Node with no kubelet a pod that has a vSphere volume in its own spec. */
export async function verifyInlineVolumeIsHarmless(scene: Scene, storagePolicyName?: string): Promise<void> {
  const { given, create, send, read, uniqueName, cluster } = scene;
  const nodeName = uniqueName('node');
  await given('a node has its volumes attached through CSI', async () => {
    await send<CSINode>({ ...CSINode, metadata: { name: nodeName, annotations: migrated }, spec: { drivers: [] } });
    const node = await addNode(scene, { name: nodeName });
    await node.patch({ metadata: { annotations: attachedByController } });
  });
  const volumes = [{ name: 'data', vsphereVolume: { volumePath: `[store] ${nodeName}.vmdk`, storagePolicyName } }];
  const attachments = async (): Promise<string[]> =>
    (await cluster.client.list({ kind: VolumeAttachment })).flatMap(({ metadata, spec }) =>
      spec.nodeName === nodeName ? (metadata.name ?? []) : [],
    );

  try {
    await verifyNoCrash(scene, 'kube-controller-manager', {
      // A controller that hears of the pod before the node looks again only when the pod changes.
      provoke: async () => (await create(Pod, 'db', { spec: { nodeName, volumes } })).keepNudging(),
      dealtWith: () =>
        eventually(
          read("the node's attachments", async () => (await attachments()).length),
          1,
        ),
      panic: /nil pointer[^]*vSphereCSITranslator\)\.TranslateInTreeInlineVolumeToCSI/,
    });
  } finally {
    // The controller would wait two minutes for a driver before it removed its attachment.
    await cluster.client.deleteAll({ kind: Pod, namespace: scene.namespace }, { gracePeriodSeconds: 0 });
    await Promise.all((await attachments()).map((name) => cluster.client.delete({ kind: VolumeAttachment, name })));
  }
}
