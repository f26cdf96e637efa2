import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { InputError, messageOf } from '../base/errors.ts';
import type { KubeconfigSource } from '../kube/auth/kubeconfig-file.ts';
import type { ClusterAccess } from '../kube/connection.ts';
import { inClusterAccess } from './in-cluster.ts';
import { copyIfPiped } from './piped-file.ts';

/** The cluster that --kubeconfig, --context or --in-cluster names. With none, the user's own kubeconfig is not even read. */
export function namedAccess({ kubeconfig, context, inCluster }: Partial<ClusterAccess>): ClusterAccess | undefined {
  if (inCluster) return inClusterAccess();
  if (kubeconfig === '' || context === '') throw new InputError('--kubeconfig and --context cannot be empty.');
  if (kubeconfig === undefined && context === undefined) return undefined;
  const sources = (kubeconfig === undefined ? usualFiles() : [kubeconfig]).map((file) => sourceAt(resolve(file)));
  return { kubeconfig: sources.map(({ file, copy }) => copy ?? file).join(delimiter), context, sources };
}

/** kubectl passes over the files in KUBECONFIG that do not exist. When none does, reading them says so. */
function usualFiles(): string[] {
  const listed = (process.env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  if (listed.length === 0) return [join(homedir(), '.kube', 'config')];
  const present = listed.filter((file) => existsSync(file));
  return present.length > 0 ? present : listed;
}

function sourceAt(file: string): KubeconfigSource {
  try {
    return { file, copy: copyIfPiped(file) };
  } catch (error) {
    throw new InputError(
      `Could not read the kubeconfig ${file}: ${messageOf(error)}. Save it as a file, and name that.`,
    );
  }
}
