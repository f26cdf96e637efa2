import { readFileSync } from 'node:fs';
import path from 'node:path';
import { KubeConfig, type Cluster, type User } from '@kubernetes/client-node';
import { parse } from 'yaml';
import { InputError, messageOf } from '../results/errors.ts';

export interface ClusterAccess {
  kubeconfig: string;
  context?: string;
}

/** The settings of a user that kubectl honours and client-node does not read. */
interface UserExtras {
  tokenFile?: string;
  'as-groups'?: string[];
}

/** One context of one kubeconfig file. */
export interface Context {
  name: string;
  file: string;
  config: KubeConfig;
  cluster: Cluster;
  user: User & UserExtras;
}

export function loadContext(access: ClusterAccess): Context {
  const file = path.resolve(access.kubeconfig);
  const { config, extras } = readKubeconfig(file);
  const name = access.context ?? config.getCurrentContext();
  const context = config.getContextObject(name);
  if (!context) {
    const problem = name ? `has no context "${name}"` : 'has no current context; choose one with --context';
    const known = config.getContexts().map((each) => each.name);
    throw new InputError(`The kubeconfig ${file} ${problem}. Its contexts: ${known.join(', ') || 'none'}.`);
  }
  config.setCurrentContext(name);

  const wrong = (problem: string): InputError => new InputError(`Context "${name}" in ${file} ${problem}.`);
  const cluster = config.getCurrentCluster();
  if (!cluster) throw wrong(`names the cluster "${context.cluster}", which the file does not define`);
  if (!/^https?:\/\//.test(cluster.server) || !URL.canParse(cluster.server)) {
    throw wrong(`has the server "${cluster.server}", which is not an https:// or http:// address`);
  }
  // The value is not quoted, since it may hold a password.
  if (cluster.proxyUrl && !(/^(https?|socks5h?):\/\//.test(cluster.proxyUrl) && URL.canParse(cluster.proxyUrl))) {
    throw wrong('has a proxy-url that is not an http://, https:// or socks5:// address');
  }
  const user = context.user ? config.getCurrentUser() : { name: '' };
  if (!user) throw wrong(`names the user "${context.user}", which the file does not define`);
  return { name, file, config, cluster, user: { ...user, ...extras.get(user.name) } };
}

/** A certificate or key, which a kubeconfig gives either as a file or inline. */
export function pemOf(context: Context, file: string | undefined, base64: string | undefined): string | undefined {
  if (base64) return Buffer.from(base64, 'base64').toString();
  return file ? readNamedFile(context, file) : undefined;
}

export function readNamedFile(context: Context, file: string): string {
  try {
    return readFileSync(path.resolve(path.dirname(context.file), file), 'utf8');
  } catch (error) {
    throw new InputError(`Could not read a file that the kubeconfig ${context.file} names: ${messageOf(error)}`);
  }
}

function readKubeconfig(file: string): { config: KubeConfig; extras: Map<string, UserExtras> } {
  try {
    const raw = parse(readFileSync(file, 'utf8'), { logLevel: 'error' }) as {
      users?: { name: string; user?: UserExtras }[];
    } | null;
    const config = new KubeConfig();
    if (raw) config.loadFromFile(file);
    const extras = new Map<string, UserExtras>();
    for (const { name, user } of raw?.users ?? []) {
      extras.set(name, { tokenFile: user?.tokenFile, 'as-groups': user?.['as-groups'] });
    }
    return { config, extras };
  } catch (error) {
    // After its first line, a YAML error quotes the file, tokens included.
    const [cause = ''] = messageOf(error).split('\n');
    throw new InputError(`Could not read the kubeconfig ${file}: ${cause.replace(/:$/, '')}`);
  }
}
