import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import type { ClusterAccess } from '../kube/connection.ts';

/** The cluster that --kubeconfig or --context names. With neither, the user's own kubeconfig is not even read. */
export function namedAccess({ kubeconfig, context }: Partial<ClusterAccess>): ClusterAccess | undefined {
  if (kubeconfig === '' || context === '') throw new InputError('--kubeconfig and --context cannot be empty.');
  if (kubeconfig !== undefined) return { kubeconfig: resolve(kubeconfig), context };
  if (context === undefined) return undefined;
  const usual = process.env.KUBECONFIG || join(homedir(), '.kube', 'config');
  if (usual.includes(delimiter)) {
    throw new InputError(`KUBECONFIG lists several files ("${usual}"). Name one with --kubeconfig.`);
  }
  return { kubeconfig: resolve(usual), context };
}
