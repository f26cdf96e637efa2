import { Job, type CronJob } from '../kube/kinds.ts';

/** A Job as the CronJob's controller would start it. */
export function jobFrom({ apiVersion, kind, metadata, spec }: CronJob, suffix: string): Job {
  const { name = '', uid = '' } = metadata;
  const template = structuredClone(spec?.jobTemplate);
  const ownerReferences = [{ apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true }];
  return {
    ...Job,
    metadata: { name: `${name}-${suffix}`, labels: template?.metadata?.labels, ownerReferences },
    spec: template?.spec,
  };
}
