import { need, type Need } from 'kube-relapse';

function leaveTo(deed: string, subresource: string, verbs: string[]): Need<void> {
  const permissions = verbs.map((verb) => ({ verb, resource: 'pods', subresource }));
  return need({ name: `leave to ${deed}`, permissions, find: async () => {} });
}

export const podExec = leaveTo('run commands in pods', 'exec', ['get', 'create']);
export const podLogs = leaveTo("read pods' logs", 'log', ['get']);
export const podStatusWrites = leaveTo("write pods' statuses", 'status', ['patch']);
