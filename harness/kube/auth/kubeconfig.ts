import { readFileSync } from 'node:fs';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { InputError, messageOf } from '../../base/errors.ts';
import { KubeconfigFile, type Entry, type KubeconfigSource } from './kubeconfig-file.ts';
import { isProxyUrl, proxyFromEnvironment } from './proxy.ts';

export interface ClusterAccess {
  /** What to give another program as KUBECONFIG. Without `sources`, it is the one file to read. */
  kubeconfig: string;
  context?: string;
  sources?: KubeconfigSource[];
  /** The kubeconfig is our own, for the pod's service account, so no advice may send the user to it. */
  inCluster?: boolean;
}

/** One context, with the cluster and the user that it names. */
export interface Context {
  name: string;
  cluster: Entry<'cluster'> & { server: string };
  user: Entry<'user'>;
  /** The user has credentials, and as with kubectl they are left out because the server takes plain HTTP. */
  withholdsCredentials: boolean;
  /** From the kubeconfig, or else from the environment. */
  proxy: string | undefined;
}

export function loadContext(access: ClusterAccess): Context {
  const sources = access.sources ?? [{ file: path.resolve(access.kubeconfig) }];
  const where = sources.map(({ file }) => file).join(path.delimiter);
  const files = sources.map((source) => new KubeconfigFile(source));
  // As in kubectl, the first file that has a name defines it.
  const first = <T>(pick: (file: KubeconfigFile) => T | undefined): T | undefined =>
    files.reduce<T | undefined>((found, file) => found || pick(file), undefined);

  const name = access.context ?? first((file) => file.currentContext) ?? '';
  const context = first((file) => file.entry('context', name));
  if (!context) {
    const problem = name ? `has no context "${name}"` : 'has no current context; choose one with --context';
    const known = [...new Set(files.flatMap((file) => file.contextNames))];
    throw new InputError(`The kubeconfig ${where} ${problem}. Its contexts: ${known.join(', ') || 'none'}.`);
  }

  const wrong = (problem: string): InputError => new InputError(`Context "${name}" in ${context.file} ${problem}.`);
  const cluster = first((file) => file.entry('cluster', context.cluster ?? ''));
  if (!cluster && !context.cluster) throw wrong('names no cluster; give it one, or choose another with --context');
  if (!cluster) throw wrong(`names the cluster "${context.cluster}", which the file does not define`);
  const written = cluster.server ?? '';
  // kubectl takes a bare host:port for plain HTTP.
  const address = written.includes('://') ? written : `http://${written}`;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    const shown = written.replace(/^(\w+:\/\/)?.*@/s, '$1…@');
    throw wrong(`has the server "${shown}", which is not an https:// or http:// address`);
  }
  const url = new URL(address);
  // The address is printed and stored, so it keeps no login, and no query, which no request carries.
  const server = address.replace(/^\w+:\/\/([^/?#]*@)?/, `${url.protocol}//`).replace(/\/?([?#].*)?$/s, '');
  // The value is not quoted, since it may hold a password.
  if (cluster['proxy-url'] && !isProxyUrl(cluster['proxy-url'])) {
    throw wrong('has a proxy-url that is not an http://, https:// or socks5:// address');
  }
  const secure = url.protocol === 'https:';
  const defined = first((file) => file.entry('user', context.user ?? ''));
  if (!defined && context.user && secure) {
    throw wrong(`names the user "${context.user}", which the file does not define`);
  }
  const user: Entry<'user'> = {
    file: context.file,
    ...(url.username && !defined?.exec && { username: unescape(url.username), password: unescape(url.password) }),
    ...defined,
  };
  const { file, as, 'as-uid': uid, 'as-groups': groups, 'as-user-extra': extra, ...credentials } = user;
  return {
    name,
    cluster: { ...cluster, server },
    user: secure ? user : { file, as, 'as-uid': uid, 'as-groups': groups, 'as-user-extra': extra },
    withholdsCredentials: !secure && Object.values(credentials).some(Boolean),
    proxy: cluster['proxy-url'] || proxyFromEnvironment(url),
  };
}

export function authorityOf(cluster: Entry<'cluster'>): string | undefined {
  return pemOf(cluster.file, cluster['certificate-authority'], cluster['certificate-authority-data']);
}

/** A certificate or key. Inline data wins over a file, as in client-go. */
export function pemOf(kubeconfig: string, file: string | undefined, base64: string | undefined): string | undefined {
  if (base64) return Buffer.from(base64, 'base64').toString();
  return file ? readNamedFile(kubeconfig, file) : undefined;
}

export function readNamedFile(kubeconfig: string, file: string): string {
  try {
    return readFileSync(path.resolve(path.dirname(kubeconfig), file), 'utf8');
  } catch (error) {
    throw new InputError(`Could not read a file that the kubeconfig ${kubeconfig} names: ${messageOf(error)}`);
  }
}
