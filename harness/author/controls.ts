import type { Control } from '../judge/controls.ts';
import { eventually } from '../judge/eventually.ts';
import { ConfigMap, Deployment, Event, Job, Pod, ResourceQuota } from '../kube/kinds.ts';
import type { Kind, KubeObject, OwnerReference } from '../kube/objects.ts';
import { condition, gone, phase } from '../observe/states.ts';
import { latestOf } from '../observe/subject.ts';
import type { Overrides } from '../sandbox/fixtures.ts';
import { untilPodsAreAdmitted } from '../sandbox/namespaces.ts';
import type { Watched } from '../sandbox/watched.ts';
import type { Cluster } from './cluster.ts';
import { controlManifest } from './control-fixtures.ts';

/** Work for each of Kubernetes' own components. It is done in the run's namespace, where no fault reaches. */
export interface Controls {
  jobController: Control;
  garbageCollector: Control;
  quotaController: Control;
  /** A Deployment gets a running pod on a node with these labels. */
  deploymentOn(nodeSelector: Record<string, string>): Control;
  /** The kubelet of this pod's node starts another pod and removes it. */
  kubeletOf(pod: Watched<Pod>): Control;
}

export function controlsOn(cluster: Cluster): Controls {
  const create = async <T extends KubeObject>(
    kind: Kind<T>,
    overrides?: Overrides<NoInfer<T>>,
  ): Promise<Watched<T>> => {
    await Promise.all([untilPodsAreAdmitted(cluster.shared), cluster.shared.record([Pod, Event])]);
    return cluster.shared.create(await controlManifest(cluster, kind, overrides));
  };
  return {
    jobController: async () => eventually(await create(Job), condition('Complete')),
    quotaController: async () =>
      eventually(await create(ResourceQuota), { status: { used: { replicationcontrollers: '0' } } }),
    async garbageCollector() {
      const owner = await create(ConfigMap);
      const dependent = await create(ConfigMap, { metadata: { ownerReferences: [ownerReference(owner)] } });
      await owner.delete();
      await eventually(dependent, gone);
    },
    deploymentOn: (nodeSelector) => async () => {
      const deployment = await create(Deployment, { spec: { template: { spec: { nodeSelector } } } });
      await eventually(deployment, { status: { readyReplicas: 1 } }).finally(() => deployment.delete());
    },
    kubeletOf: (neighbour) => async () => {
      const pod = await create(Pod, { spec: { nodeName: neighbour.latest.spec?.nodeName } });
      await eventually(pod, phase('Running')).finally(() => pod.delete());
      await eventually(pod, gone);
    },
  };
}

export function ownerReference(owner: Watched<KubeObject>): OwnerReference {
  const { apiVersion, kind, metadata } = latestOf(owner);
  return { apiVersion, kind, name: owner.name, uid: metadata.uid ?? '', controller: true, blockOwnerDeletion: true };
}
