import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { selfSigned } from '../../kube/testing/certificates.ts';
import { fakeServer } from '../../kube/testing/fake-cluster.ts';
import { playControlPlane } from '../../kube/testing/fake-control-plane.ts';
import { terminal } from './terminal.ts';

/** What a kubelet gives a pod on the node "worker-7" of a fake cluster. */
export async function pod() {
  const tls = selfSigned('api.test');
  const { folder, sample, out } = await terminal();
  const server = await fakeServer({ tls });
  playControlPlane(server);
  const account = join(folder, 'account');
  mkdirSync(account);
  writeFileSync(join(account, 'ca.crt'), tls.cert);

  /** The token before it is no longer taken. */
  function issueToken(signature: string): string {
    const claims = Buffer.from(JSON.stringify({ 'kubernetes.io': { node: { name: 'worker-7' } } }));
    const token = `e30.${claims.toString('base64url')}.${signature}`;
    writeFileSync(join(account, 'token'), token);
    server.acceptedTokens = [token];
    return token;
  }

  vi.stubEnv('KUBERNETES_SERVICE_HOST', '127.0.0.1');
  vi.stubEnv('KUBERNETES_SERVICE_PORT', new URL(server.url).port);
  vi.stubEnv('RELAPSE_SERVICE_ACCOUNT', account);
  vi.stubEnv('RELAPSE_CLUSTER_NAME', undefined);
  return { server, folder, account, sample, out, token: issueToken('first'), issueToken };
}
