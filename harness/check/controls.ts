import { randomUUID } from 'node:crypto';
import type { Control } from '../judge/controls.ts';
import { eventually } from '../judge/eventually.ts';
import {
  ConfigMap,
  CronJob,
  DaemonSet,
  Deployment,
  Endpoints,
  EndpointSlice,
  Event,
  Job,
  Namespace,
  PersistentVolumeClaim,
  Pod,
  PodDisruptionBudget,
  ReplicaSet,
  ResourceQuota,
  Service,
  StatefulSet,
} from '../kube/kinds.ts';
import type { Kind, KubeObject, OwnerReference } from '../kube/objects.ts';
import { Reading } from '../observe/reading.ts';
import { atLeast, condition, gone, phase } from '../observe/states.ts';
import { latestOf } from '../observe/subject.ts';
import type { Overrides } from '../sandbox/fixtures.ts';
import { namespaceManifest, untilPodsAreAdmitted } from '../sandbox/namespaces.ts';
import type { Watched } from '../sandbox/watched.ts';
import type { Cluster } from './cluster.ts';
import { controlManifest } from './control-fixtures.ts';

/** Work for each of Kubernetes' own components. It is done in the run's namespace, where no fault reaches. */
export interface Controls {
  jobController: Control;
  garbageCollector: Control;
  quotaController: Control;
  deploymentController: Control;
  replicaSetController: Control;
  statefulSetController: Control;
  daemonSetController: Control;
  cronJobController: Control;
  disruptionController: Control;
  endpointsController: Control;
  endpointSliceController: Control;
  endpointSliceMirroringController: Control;
  /** The one that binds claims. */
  volumeController: Control;
  /** It waits 5 s before it starts on a namespace. */
  namespaceController: Control;
  /** It looks at a pod, and finds no node for it. */
  scheduler: Control;
  /** A Deployment gets a running pod on a node with these labels. */
  deploymentOn(nodeSelector: Record<string, string>): Control;
  /** The kubelet of this pod's node starts another pod and removes it. */
  kubeletOf(pod: Watched<Pod>): Control;
}

export function controlsOn(cluster: Cluster): Controls {
  const { shared } = cluster;
  const create = async <T extends KubeObject>(
    kind: Kind<T>,
    overrides?: Overrides<NoInfer<T>>,
  ): Promise<Watched<T>> => {
    await Promise.all([untilPodsAreAdmitted(shared), shared.record([Pod, Event])]);
    return shared.create(await controlManifest(cluster, kind, overrides));
  };
  const observes =
    (kind: Kind<KubeObject>, overrides?: object): Control =>
    async () =>
      eventually(await create(kind, overrides), { status: { observedGeneration: 1 } } as object);
  const sliceOf = async ({ name }: Watched<Service>): Promise<unknown> => {
    await shared.record([EndpointSlice]);
    const slices = shared.all(EndpointSlice, { metadata: { labels: { 'kubernetes.io/service-name': name } } });
    return eventually(slices, atLeast<EndpointSlice>(1, {}));
  };
  return {
    deploymentController: observes(Deployment, { spec: { replicas: 0 } }),
    replicaSetController: observes(ReplicaSet),
    statefulSetController: observes(StatefulSet),
    daemonSetController: observes(DaemonSet),
    disruptionController: observes(PodDisruptionBudget),
    async cronJobController() {
      // Even from a suspended CronJob's list, it strikes a Job that is not there.
      const cronJob = await create(CronJob);
      const active = [{ ...Job, namespace: shared.namespace, name: 'missing', uid: randomUUID() }];
      await cronJob.patch({ status: { active } }, { subresource: 'status' });
      await eventually(cronJob, { status: { active: undefined } });
      // Its events go out through one queue, which can lag. Once this one is in, so are those that came before it.
      await eventually(shared.events(cronJob, 'MissingJob'), atLeast<Event>(1, {}));
    },
    async endpointsController() {
      const [{ name }] = await Promise.all([create(Service), shared.record([Endpoints])]);
      await eventually(shared.watch(Endpoints, name), { metadata: { name } });
    },
    endpointSliceController: async () => sliceOf(await create(Service)),
    async endpointSliceMirroringController() {
      const service = await create(Service, { spec: { selector: null } });
      await shared.send({ ...(await controlManifest(cluster, Endpoints)), metadata: { name: service.name } });
      await sliceOf(service);
    },
    async volumeController() {
      const claim = await create(PersistentVolumeClaim);
      await eventually(shared.events(claim, 'FailedBinding'), atLeast<Event>(1, {})).finally(() => claim.delete());
    },
    async namespaceController() {
      const name = cluster.uniqueName('relapse');
      await cluster.client.create(namespaceManifest(cluster.run, name, {}));
      await cluster.client.delete({ kind: Namespace, name });
      const isThere = async (): Promise<boolean> => Boolean(await cluster.client.find({ kind: Namespace, name }));
      await eventually(new Reading(`Namespace/${name} is there`, shared.recorder, isThere), false);
    },
    async scheduler() {
      const pod = await create(Pod, { spec: { nodeSelector: { 'kube-relapse.io/no-such-node': 'true' } } });
      await eventually(pod, condition('PodScheduled', 'False')).finally(() => pod.delete());
    },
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
