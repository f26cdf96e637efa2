import { attempt, controlManifest, need, Pod, Unmet, type Need } from 'kube-relapse';

/** A server that knows the field will do, even if it drops it: the same manifest is sent before and after an upgrade. */
export const podResourcesField: Need<void> = need({
  name: 'the field spec.resources of a pod',
  async find(cluster) {
    const probe = await controlManifest(cluster, Pod, { spec: { resources: {} } });
    const { message } = await attempt(() => cluster.shared.send(probe, { dryRun: true }));
    if (message?.includes('unknown field'))
      throw new Unmet('a pod has no spec.resources', 'Use Kubernetes 1.32 or later.');
  },
});
