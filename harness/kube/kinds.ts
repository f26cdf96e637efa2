import type * as api from '@kubernetes/client-node';
import type { Kind, KubeObject } from './objects.ts';

/** client-node's types describe objects after its own conversion; on the wire, a time is a string. */
type OnTheWire<T> = T extends Date ? string : T extends object ? { [Key in keyof T]: OnTheWire<T[Key]> } : T;

type ObjectOf<T> = KubeObject & OnTheWire<Omit<T, keyof KubeObject>>;

/** A custom resource for which nobody wrote a type. */
export type CustomObject = KubeObject & { spec?: Record<string, unknown>; status?: Record<string, unknown> };

/** Names any kind, a custom resource included: `kind<Widget>('example.com/v1', 'Widget')`. */
export function kind<T extends KubeObject = CustomObject>(apiVersion: string, name: string): Kind<T> {
  return { apiVersion, kind: name };
}

export function kindOf({ apiVersion, kind: name }: Kind): Kind {
  return { apiVersion, kind: name };
}

export type ClusterRoleBinding = ObjectOf<api.V1ClusterRoleBinding>;
export const ClusterRoleBinding = kind<ClusterRoleBinding>('rbac.authorization.k8s.io/v1', 'ClusterRoleBinding');
export type ConfigMap = ObjectOf<api.V1ConfigMap>;
export const ConfigMap = kind<ConfigMap>('v1', 'ConfigMap');
export type CronJob = ObjectOf<api.V1CronJob>;
export const CronJob = kind<CronJob>('batch/v1', 'CronJob');
export type CSIDriver = ObjectOf<api.V1CSIDriver>;
export const CSIDriver = kind<CSIDriver>('storage.k8s.io/v1', 'CSIDriver');
export type CSINode = ObjectOf<api.V1CSINode>;
export const CSINode = kind<CSINode>('storage.k8s.io/v1', 'CSINode');
export type CustomResourceDefinition = ObjectOf<api.V1CustomResourceDefinition>;
export const CustomResourceDefinition = kind<CustomResourceDefinition>(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
);
export type Deployment = ObjectOf<api.V1Deployment>;
export const Deployment = kind<Deployment>('apps/v1', 'Deployment');
export type EndpointSlice = ObjectOf<api.V1EndpointSlice>;
export const EndpointSlice = kind<EndpointSlice>('discovery.k8s.io/v1', 'EndpointSlice');
export type Event = ObjectOf<api.CoreV1Event>;
export const Event = kind<Event>('v1', 'Event');
export type Job = ObjectOf<api.V1Job>;
export const Job = kind<Job>('batch/v1', 'Job');
export type Lease = ObjectOf<api.V1Lease>;
export const Lease = kind<Lease>('coordination.k8s.io/v1', 'Lease');
export type Namespace = ObjectOf<api.V1Namespace>;
export const Namespace = kind<Namespace>('v1', 'Namespace');
export type Node = ObjectOf<api.V1Node>;
export const Node = kind<Node>('v1', 'Node');
export type PersistentVolume = ObjectOf<api.V1PersistentVolume>;
export const PersistentVolume = kind<PersistentVolume>('v1', 'PersistentVolume');
export type PersistentVolumeClaim = ObjectOf<api.V1PersistentVolumeClaim>;
export const PersistentVolumeClaim = kind<PersistentVolumeClaim>('v1', 'PersistentVolumeClaim');
export type Pod = ObjectOf<api.V1Pod>;
export const Pod = kind<Pod>('v1', 'Pod');
export type ResourceQuota = ObjectOf<api.V1ResourceQuota>;
export const ResourceQuota = kind<ResourceQuota>('v1', 'ResourceQuota');
export type Role = ObjectOf<api.V1Role>;
export const Role = kind<Role>('rbac.authorization.k8s.io/v1', 'Role');
export type RoleBinding = ObjectOf<api.V1RoleBinding>;
export const RoleBinding = kind<RoleBinding>('rbac.authorization.k8s.io/v1', 'RoleBinding');
export type Secret = ObjectOf<api.V1Secret>;
export const Secret = kind<Secret>('v1', 'Secret');
export type SelfSubjectAccessReview = ObjectOf<api.V1SelfSubjectAccessReview>;
export const SelfSubjectAccessReview = kind<SelfSubjectAccessReview>(
  'authorization.k8s.io/v1',
  'SelfSubjectAccessReview',
);
export type Service = ObjectOf<api.V1Service>;
export const Service = kind<Service>('v1', 'Service');
export type ServiceAccount = ObjectOf<api.V1ServiceAccount>;
export const ServiceAccount = kind<ServiceAccount>('v1', 'ServiceAccount');
export type StorageClass = ObjectOf<api.V1StorageClass>;
export const StorageClass = kind<StorageClass>('storage.k8s.io/v1', 'StorageClass');
export type ValidatingAdmissionPolicy = ObjectOf<api.V1ValidatingAdmissionPolicy>;
export const ValidatingAdmissionPolicy = kind<ValidatingAdmissionPolicy>(
  'admissionregistration.k8s.io/v1',
  'ValidatingAdmissionPolicy',
);
export type ValidatingAdmissionPolicyBinding = ObjectOf<api.V1ValidatingAdmissionPolicyBinding>;
export const ValidatingAdmissionPolicyBinding = kind<ValidatingAdmissionPolicyBinding>(
  'admissionregistration.k8s.io/v1',
  'ValidatingAdmissionPolicyBinding',
);
