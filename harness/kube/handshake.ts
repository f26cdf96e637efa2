import { EnvironmentError, InputError, messageOf } from '../base/errors.ts';
import type { Connection } from './connection.ts';
import { ApiError, ConnectionError, excerpt, isStatus, isTlsFailure } from './errors.ts';

/** A blip gets a few more tries, but a user with a stopped cluster should not wait out the whole deadline. */
const SHARE_SPENT_RETRYING = 0.25;

export interface ServerVersion {
  gitVersion: string;
  /** From 1.33: the minor release that it behaves as, which --emulated-version makes an older one. */
  emulationMajor?: string;
  emulationMinor?: string;
}

/** Shows that the server is there and knows us, or says in one line why not and what to do. */
export async function handshake(connection: Connection): Promise<ServerVersion> {
  const { handshakeMs } = connection.timings;
  const deadline = connection.now() + handshakeMs;
  const get = <T>(path: string): Promise<T> =>
    connection.json<T>({
      operation: `get ${path}`,
      path,
      totalMs: deadline - connection.now(),
      retryForMs: handshakeMs * SHARE_SPENT_RETRYING,
    });
  try {
    const { gitVersion, emulationMajor, emulationMinor } = (await get<Partial<ServerVersion> | null>('/version')) ?? {};
    if (typeof gitVersion !== 'string') throw new Error('its /version names no Kubernetes release');
    // Anyone may read /version; discovery is for authenticated users.
    await get('/api');
    return { gitVersion, emulationMajor, emulationMinor };
  } catch (error) {
    if (error instanceof EnvironmentError || error instanceof InputError) throw error;
    const route = connection.proxy ? ` through the proxy ${connection.proxy}` : '';
    throw new EnvironmentError(
      `The cluster at ${connection.server} (context "${connection.context}")${route} ${diagnosis(error, connection)}`,
      { cause: error },
    );
  }
}

function diagnosis(error: unknown, { withholdsCredentials, inCluster }: Connection): string {
  const cause = excerpt(messageOf(error).replace(/^Could not get \S+ /, ''));
  const code = error instanceof ConnectionError ? error.code : undefined;
  if (withholdsCredentials && isStatus(error, 401, 403)) {
    return `wants credentials, which are never sent over plain HTTP: ${cause}. Put its https:// address in the kubeconfig.`;
  }
  if (inCluster && isStatus(error, 401, 403)) {
    return `refused the pod's service account: ${cause}. Check that it exists, and is bound to the role in docs/rbac.yaml.`;
  }
  if (inCluster && error instanceof ConnectionError && !isTlsFailure(error)) {
    return `cannot be reached from this pod: ${cause}. Check the namespace's NetworkPolicies, and the pod's NO_PROXY.`;
  }
  if (inCluster && isTlsFailure(error)) {
    return `failed the TLS handshake: ${cause}. Check the ConfigMap kube-root-ca.crt in the pod's namespace.`;
  }
  if (isStatus(error, 401)) {
    return `refused the credentials, which may have expired: ${cause}. Log in again, or get a new kubeconfig.`;
  }
  if (isStatus(error, 403)) {
    return `gives this user no permission: ${cause}. Log in, or choose a context whose user has access.`;
  }
  if (error instanceof ApiError && (error.status === 429 || error.status >= 500)) {
    return `is not ready: ${cause}. Wait until its API server is healthy, and try again.`;
  }
  if (isTlsFailure(error)) {
    return `failed the TLS handshake: ${cause}. Check the certificates in the kubeconfig, or get a new one.`;
  }
  if (code === 'ETIMEDOUT') return `is silent: ${cause}. Check the address, and any VPN, firewall or proxy on the way.`;
  if (code || (error instanceof ConnectionError && !cause.includes('not JSON'))) {
    return `cannot be reached: ${cause}. Check that it is running and that the address is right.`;
  }
  return `does not answer as an API server: ${cause}. Check the server address in the kubeconfig.`;
}
