import { need, type Need } from 'kube-relapse';

/** The permissions that are asked for with a kind do not cover its status. */
function statusOf(resource: string, group?: string): Need<void> {
  return need({
    name: `leave to write the status of ${resource}`,
    permissions: [{ verb: 'patch', group, resource, subresource: 'status' }],
    find: async () => {},
  });
}

export const writesPodStatus = statusOf('pods');
export const writesJobStatus = statusOf('jobs', 'batch');
export const writesCronJobStatus = statusOf('cronjobs', 'batch');
