import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Cluster, Context as ContextEntry, User } from '@kubernetes/client-node';
// The package's index loads its whole generated API, which takes each process half a second.
import { newClusters, newContexts, newUsers } from '@kubernetes/client-node/dist/config_types.js';
import { parseAllDocuments } from 'yaml';
import { InputError, messageOf } from '../../base/errors.ts';

export interface ClusterAccess {
  kubeconfig: string;
  context?: string;
}

/** The settings of a user that kubectl honours and client-node does not read. */
interface UserExtras {
  tokenFile?: string;
  'as-groups'?: string[];
}

interface Kubeconfig {
  currentContext?: string;
  contexts: ContextEntry[];
  clusters: Cluster[];
  users: (User & UserExtras)[];
}

/** One context of one kubeconfig file. */
export interface Context {
  name: string;
  file: string;
  cluster: Cluster;
  user: User & UserExtras;
}

export function loadContext(access: ClusterAccess): Context {
  const file = path.resolve(access.kubeconfig);
  const { currentContext, contexts, clusters, users } = readKubeconfig(file);
  const name = access.context ?? currentContext ?? '';
  const context = contexts.find((each) => each.name === name);
  if (!context) {
    const problem = name ? `has no context "${name}"` : 'has no current context; choose one with --context';
    const known = contexts.map((each) => each.name);
    throw new InputError(`The kubeconfig ${file} ${problem}. Its contexts: ${known.join(', ') || 'none'}.`);
  }

  const wrong = (problem: string): InputError => new InputError(`Context "${name}" in ${file} ${problem}.`);
  const cluster = clusters.find((each) => each.name === context.cluster);
  if (!cluster) throw wrong(`names the cluster "${context.cluster}", which the file does not define`);
  if (!/^https?:\/\//.test(cluster.server) || !URL.canParse(cluster.server)) {
    throw wrong(`has the server "${cluster.server}", which is not an https:// or http:// address`);
  }
  // The value is not quoted, since it may hold a password.
  if (cluster.proxyUrl && !(/^(https?|socks5h?):\/\//.test(cluster.proxyUrl) && URL.canParse(cluster.proxyUrl))) {
    throw wrong('has a proxy-url that is not an http://, https:// or socks5:// address');
  }
  const user = context.user ? users.find((each) => each.name === context.user) : { name: '' };
  if (!user) throw wrong(`names the user "${context.user}", which the file does not define`);
  return { name, file, cluster, user };
}

/** A certificate or key. Inline data wins over a file, as in client-go; client-node has it the other way round. */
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

function readKubeconfig(file: string): Kubeconfig {
  try {
    const raw = (onlyDocument(readFileSync(file, 'utf8')) ?? {}) as {
      'current-context'?: string;
      contexts?: unknown;
      clusters?: unknown;
      users?: { user?: UserExtras }[];
    };
    return {
      currentContext: raw['current-context'],
      contexts: newContexts(raw.contexts),
      clusters: newClusters(raw.clusters),
      users: newUsers(raw.users).map((user, index) => {
        const extras = raw.users?.[index]?.user;
        return { ...user, tokenFile: extras?.tokenFile, 'as-groups': extras?.['as-groups'] };
      }),
    };
  } catch (error) {
    // After its first line, a YAML error quotes the file, tokens included.
    const [cause = ''] = messageOf(error).split('\n');
    throw new InputError(`Could not read the kubeconfig ${file}: ${cause.replace(/:$/, '')}`);
  }
}

/** client-node's loader fails on an empty file and on a trailing `---`, both of which kubectl reads. */
function onlyDocument(text: string): unknown {
  const values = parseAllDocuments(text, { logLevel: 'error', merge: true })
    .map((document): unknown => {
      if (document.errors[0]) throw document.errors[0];
      return document.toJS();
    })
    .filter((value) => value !== null);
  if (values.length > 1) throw new Error(`it holds ${values.length} YAML documents, and a kubeconfig is one`);
  return values[0];
}
