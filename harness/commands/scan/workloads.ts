import type { Suspect } from '../../check/symptom.ts';
import {
  CronJob,
  DaemonSet,
  Deployment,
  Job,
  Pod,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
} from '../../kube/kinds.ts';
import type { Kind, KubeObject } from '../../kube/objects.ts';

export type ObjectName = Suspect['object'];

const DeploymentConfig: Kind = { apiVersion: 'apps.openshift.io/v1', kind: 'DeploymentConfig' };

/** Few people write these, so a dump that lacks them is not said to be incomplete. */
export const rareWorkloads: Kind[] = [ReplicaSet, ReplicationController, DeploymentConfig];

/** The kinds that have a pod template. */
export const workloads: Kind[] = [Deployment, StatefulSet, DaemonSet, Job, CronJob, ...rareWorkloads];

type Template = Partial<Pick<Pod, 'metadata' | 'spec'>>;
type Workload = KubeObject & {
  spec?: { template?: Template; jobTemplate?: { spec?: { template?: Template } } };
  status?: { phase?: string; conditions?: { type: string; status: string }[] };
};

/** Whether it is over, or is an old revision that is kept for a rollback. */
export function isSpent(object: KubeObject): boolean {
  const { kind, status } = object as Workload;
  if (kind === 'Pod') return status?.phase === 'Succeeded' || status?.phase === 'Failed';
  if (kind === 'Job')
    return !!status?.conditions?.some(({ type, status: is }) => is === 'True' && ['Complete', 'Failed'].includes(type));
  return (
    ['ReplicaSet', 'ReplicationController'].includes(kind) &&
    (object as ReplicaSet).spec?.replicas === 0 &&
    !!ownerOf(object)
  );
}

/** The pod that a workload would make. */
export function podOf({ metadata: { namespace, name }, spec }: Workload): Pod | undefined {
  const template = (spec?.jobTemplate?.spec ?? spec)?.template;
  return template?.spec && { ...Pod, metadata: { ...template.metadata, namespace, name }, spec: template.spec };
}

/** What made it, where that is the thing that people edit. An operator's Deployment is still named as a Deployment. */
export function ownerOf({
  kind,
  metadata: { namespace, ownerReferences, labels },
}: KubeObject): ObjectName | undefined {
  const owner = ownerReferences?.find(({ controller }) => controller);
  if (!owner || owner.kind === 'Node') return undefined;
  const isMade = ['Pod', 'ReplicaSet', 'ReplicationController'].includes(kind) || owner.kind === 'CronJob';
  if (!isMade) return undefined;
  // This holds where the ReplicaSet itself was not seen.
  const suffix = `-${labels?.['pod-template-hash']}`;
  if (owner.kind === 'ReplicaSet' && owner.name.endsWith(suffix))
    return { kind: 'Deployment', namespace, name: owner.name.slice(0, -suffix.length) };
  return { kind: owner.kind, namespace, name: owner.name };
}

export function nameOf({ kind, namespace, name }: ObjectName): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}
