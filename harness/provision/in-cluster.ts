import { readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { InputError, messageOf } from '../base/errors.ts';
import type { ClusterAccess } from '../kube/connection.ts';
import { privateCopy } from './piped-file.ts';

const usualFolder = '/var/run/secrets/kubernetes.io/serviceaccount';

/** The pod's service account, as a kubeconfig. That names the token's file, since the kubelet keeps replacing the token. */
export function inClusterAccess(): ClusterAccess {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
  if (!host || !port) {
    throw new InputError(
      '--in-cluster works only in a pod, where KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT are set. ' +
        'From outside, name the cluster with --kubeconfig or --context.',
    );
  }
  const folder = process.env.RELAPSE_SERVICE_ACCOUNT || usualFolder;
  const tokenFile = resolve(folder, 'token');
  // Most clusters have the same address from inside, so the name has to tell them apart.
  const origin = nodeIn(readToken(tokenFile)) ?? hostname();
  const name = process.env.RELAPSE_CLUSTER_NAME || `in-cluster@${origin}`;
  if (!/^[\w.:@-]+$/.test(name)) {
    throw new InputError(`RELAPSE_CLUSTER_NAME is "${name}". It may hold only letters, digits and . : @ _ -`);
  }
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [{ name, cluster: { server, 'certificate-authority': resolve(folder, 'ca.crt') } }],
    users: [{ name, user: { tokenFile } }],
  };
  return { kubeconfig: privateCopy(JSON.stringify(config)), inCluster: true };
}

function readToken(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new InputError(
      `Could not read the token of the pod's service account: ${messageOf(error)}. ` +
        'Set automountServiceAccountToken: true in the pod.',
    );
  }
}

/** From Kubernetes 1.30, a pod's token says which node the pod is on. */
function nodeIn(token: string): string | undefined {
  try {
    const claims = Buffer.from(token.split('.')[1] ?? '', 'base64url').toString();
    return (JSON.parse(claims) as { 'kubernetes.io'?: { node?: { name?: string } } })['kubernetes.io']?.node?.name;
  } catch {
    return undefined;
  }
}
