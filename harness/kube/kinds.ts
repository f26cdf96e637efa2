import type * as api from '@kubernetes/client-node/dist/gen/models/all.js';
import type { Kind, KubeObject } from './objects.ts';
import type { OnTheWire } from './wire-types.ts';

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

// Every stable kind of Kubernetes' own, by API group.

export type Binding = ObjectOf<api.V1Binding>;
export const Binding = kind<Binding>('v1', 'Binding');
export type ConfigMap = ObjectOf<api.V1ConfigMap>;
export const ConfigMap = kind<ConfigMap>('v1', 'ConfigMap');
export type Endpoints = ObjectOf<api.V1Endpoints>;
export const Endpoints = kind<Endpoints>('v1', 'Endpoints');
export type Event = ObjectOf<api.CoreV1Event>;
export const Event = kind<Event>('v1', 'Event');
export type LimitRange = ObjectOf<api.V1LimitRange>;
export const LimitRange = kind<LimitRange>('v1', 'LimitRange');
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
export type PodTemplate = ObjectOf<api.V1PodTemplate>;
export const PodTemplate = kind<PodTemplate>('v1', 'PodTemplate');
export type ReplicationController = ObjectOf<api.V1ReplicationController>;
export const ReplicationController = kind<ReplicationController>('v1', 'ReplicationController');
export type ResourceQuota = ObjectOf<api.V1ResourceQuota>;
export const ResourceQuota = kind<ResourceQuota>('v1', 'ResourceQuota');
export type Secret = ObjectOf<api.V1Secret>;
export const Secret = kind<Secret>('v1', 'Secret');
export type Service = ObjectOf<api.V1Service>;
export const Service = kind<Service>('v1', 'Service');
export type ServiceAccount = ObjectOf<api.V1ServiceAccount>;
export const ServiceAccount = kind<ServiceAccount>('v1', 'ServiceAccount');

export type MutatingWebhookConfiguration = ObjectOf<api.V1MutatingWebhookConfiguration>;
export const MutatingWebhookConfiguration = kind<MutatingWebhookConfiguration>(
  'admissionregistration.k8s.io/v1',
  'MutatingWebhookConfiguration',
);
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
export type ValidatingWebhookConfiguration = ObjectOf<api.V1ValidatingWebhookConfiguration>;
export const ValidatingWebhookConfiguration = kind<ValidatingWebhookConfiguration>(
  'admissionregistration.k8s.io/v1',
  'ValidatingWebhookConfiguration',
);

export type CustomResourceDefinition = ObjectOf<api.V1CustomResourceDefinition>;
export const CustomResourceDefinition = kind<CustomResourceDefinition>(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
);

export type APIService = ObjectOf<api.V1APIService>;
export const APIService = kind<APIService>('apiregistration.k8s.io/v1', 'APIService');

export type ControllerRevision = ObjectOf<api.V1ControllerRevision>;
export const ControllerRevision = kind<ControllerRevision>('apps/v1', 'ControllerRevision');
export type DaemonSet = ObjectOf<api.V1DaemonSet>;
export const DaemonSet = kind<DaemonSet>('apps/v1', 'DaemonSet');
export type Deployment = ObjectOf<api.V1Deployment>;
export const Deployment = kind<Deployment>('apps/v1', 'Deployment');
export type ReplicaSet = ObjectOf<api.V1ReplicaSet>;
export const ReplicaSet = kind<ReplicaSet>('apps/v1', 'ReplicaSet');
export type StatefulSet = ObjectOf<api.V1StatefulSet>;
export const StatefulSet = kind<StatefulSet>('apps/v1', 'StatefulSet');

export type SelfSubjectReview = ObjectOf<api.V1SelfSubjectReview>;
export const SelfSubjectReview = kind<SelfSubjectReview>('authentication.k8s.io/v1', 'SelfSubjectReview');
export type TokenRequest = ObjectOf<api.AuthenticationV1TokenRequest>;
export const TokenRequest = kind<TokenRequest>('authentication.k8s.io/v1', 'TokenRequest');
export type TokenReview = ObjectOf<api.V1TokenReview>;
export const TokenReview = kind<TokenReview>('authentication.k8s.io/v1', 'TokenReview');

export type LocalSubjectAccessReview = ObjectOf<api.V1LocalSubjectAccessReview>;
export const LocalSubjectAccessReview = kind<LocalSubjectAccessReview>(
  'authorization.k8s.io/v1',
  'LocalSubjectAccessReview',
);
export type SelfSubjectAccessReview = ObjectOf<api.V1SelfSubjectAccessReview>;
export const SelfSubjectAccessReview = kind<SelfSubjectAccessReview>(
  'authorization.k8s.io/v1',
  'SelfSubjectAccessReview',
);
export type SelfSubjectRulesReview = ObjectOf<api.V1SelfSubjectRulesReview>;
export const SelfSubjectRulesReview = kind<SelfSubjectRulesReview>('authorization.k8s.io/v1', 'SelfSubjectRulesReview');
export type SubjectAccessReview = ObjectOf<api.V1SubjectAccessReview>;
export const SubjectAccessReview = kind<SubjectAccessReview>('authorization.k8s.io/v1', 'SubjectAccessReview');

export type Scale = ObjectOf<api.V1Scale>;
export const Scale = kind<Scale>('autoscaling/v1', 'Scale');

export type HorizontalPodAutoscaler = ObjectOf<api.V2HorizontalPodAutoscaler>;
export const HorizontalPodAutoscaler = kind<HorizontalPodAutoscaler>('autoscaling/v2', 'HorizontalPodAutoscaler');

export type CronJob = ObjectOf<api.V1CronJob>;
export const CronJob = kind<CronJob>('batch/v1', 'CronJob');
export type Job = ObjectOf<api.V1Job>;
export const Job = kind<Job>('batch/v1', 'Job');

export type CertificateSigningRequest = ObjectOf<api.V1CertificateSigningRequest>;
export const CertificateSigningRequest = kind<CertificateSigningRequest>(
  'certificates.k8s.io/v1',
  'CertificateSigningRequest',
);

export type Lease = ObjectOf<api.V1Lease>;
export const Lease = kind<Lease>('coordination.k8s.io/v1', 'Lease');

export type EndpointSlice = ObjectOf<api.V1EndpointSlice>;
export const EndpointSlice = kind<EndpointSlice>('discovery.k8s.io/v1', 'EndpointSlice');

export type FlowSchema = ObjectOf<api.V1FlowSchema>;
export const FlowSchema = kind<FlowSchema>('flowcontrol.apiserver.k8s.io/v1', 'FlowSchema');
export type PriorityLevelConfiguration = ObjectOf<api.V1PriorityLevelConfiguration>;
export const PriorityLevelConfiguration = kind<PriorityLevelConfiguration>(
  'flowcontrol.apiserver.k8s.io/v1',
  'PriorityLevelConfiguration',
);

export type IPAddress = ObjectOf<api.V1IPAddress>;
export const IPAddress = kind<IPAddress>('networking.k8s.io/v1', 'IPAddress');
export type Ingress = ObjectOf<api.V1Ingress>;
export const Ingress = kind<Ingress>('networking.k8s.io/v1', 'Ingress');
export type IngressClass = ObjectOf<api.V1IngressClass>;
export const IngressClass = kind<IngressClass>('networking.k8s.io/v1', 'IngressClass');
export type NetworkPolicy = ObjectOf<api.V1NetworkPolicy>;
export const NetworkPolicy = kind<NetworkPolicy>('networking.k8s.io/v1', 'NetworkPolicy');
export type ServiceCIDR = ObjectOf<api.V1ServiceCIDR>;
export const ServiceCIDR = kind<ServiceCIDR>('networking.k8s.io/v1', 'ServiceCIDR');

export type RuntimeClass = ObjectOf<api.V1RuntimeClass>;
export const RuntimeClass = kind<RuntimeClass>('node.k8s.io/v1', 'RuntimeClass');

export type Eviction = ObjectOf<api.V1Eviction>;
export const Eviction = kind<Eviction>('policy/v1', 'Eviction');
export type PodDisruptionBudget = ObjectOf<api.V1PodDisruptionBudget>;
export const PodDisruptionBudget = kind<PodDisruptionBudget>('policy/v1', 'PodDisruptionBudget');

export type ClusterRole = ObjectOf<api.V1ClusterRole>;
export const ClusterRole = kind<ClusterRole>('rbac.authorization.k8s.io/v1', 'ClusterRole');
export type ClusterRoleBinding = ObjectOf<api.V1ClusterRoleBinding>;
export const ClusterRoleBinding = kind<ClusterRoleBinding>('rbac.authorization.k8s.io/v1', 'ClusterRoleBinding');
export type Role = ObjectOf<api.V1Role>;
export const Role = kind<Role>('rbac.authorization.k8s.io/v1', 'Role');
export type RoleBinding = ObjectOf<api.V1RoleBinding>;
export const RoleBinding = kind<RoleBinding>('rbac.authorization.k8s.io/v1', 'RoleBinding');

export type DeviceClass = ObjectOf<api.V1DeviceClass>;
export const DeviceClass = kind<DeviceClass>('resource.k8s.io/v1', 'DeviceClass');
export type ResourceClaim = ObjectOf<api.ResourceV1ResourceClaim>;
export const ResourceClaim = kind<ResourceClaim>('resource.k8s.io/v1', 'ResourceClaim');
export type ResourceClaimTemplate = ObjectOf<api.V1ResourceClaimTemplate>;
export const ResourceClaimTemplate = kind<ResourceClaimTemplate>('resource.k8s.io/v1', 'ResourceClaimTemplate');
export type ResourceSlice = ObjectOf<api.V1ResourceSlice>;
export const ResourceSlice = kind<ResourceSlice>('resource.k8s.io/v1', 'ResourceSlice');

export type PriorityClass = ObjectOf<api.V1PriorityClass>;
export const PriorityClass = kind<PriorityClass>('scheduling.k8s.io/v1', 'PriorityClass');

export type CSIDriver = ObjectOf<api.V1CSIDriver>;
export const CSIDriver = kind<CSIDriver>('storage.k8s.io/v1', 'CSIDriver');
export type CSINode = ObjectOf<api.V1CSINode>;
export const CSINode = kind<CSINode>('storage.k8s.io/v1', 'CSINode');
export type CSIStorageCapacity = ObjectOf<api.V1CSIStorageCapacity>;
export const CSIStorageCapacity = kind<CSIStorageCapacity>('storage.k8s.io/v1', 'CSIStorageCapacity');
export type StorageClass = ObjectOf<api.V1StorageClass>;
export const StorageClass = kind<StorageClass>('storage.k8s.io/v1', 'StorageClass');
export type VolumeAttachment = ObjectOf<api.V1VolumeAttachment>;
export const VolumeAttachment = kind<VolumeAttachment>('storage.k8s.io/v1', 'VolumeAttachment');
export type VolumeAttributesClass = ObjectOf<api.V1VolumeAttributesClass>;
export const VolumeAttributesClass = kind<VolumeAttributesClass>('storage.k8s.io/v1', 'VolumeAttributesClass');
