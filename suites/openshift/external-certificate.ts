import type { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:tls';
import { urlToHttpOptions } from 'node:url';
import { need, Node, timeouts, Unmet, type Need } from 'kube-relapse';
import { microShift } from './platform.ts';

/** What MicroShift's API server shows to a client that calls it by its node's name. */
export const externalCertificate: Need<X509Certificate> = need({
  name: "MicroShift's own external certificate",
  openShiftOnly: true,
  permissions: [{ verb: 'list', resource: 'nodes' }],
  async find(cluster) {
    await cluster.find(microShift);
    const { client } = cluster;
    if (client.connection.proxy) throw new Unmet('the API server is behind a proxy', 'Run it where none is needed.');
    const [node] = await client.list({ kind: Node, labelSelector: 'node-role.kubernetes.io/control-plane' });
    const certificate = await certificateOf(client.server, node?.metadata.name);
    if (certificate?.issuer.includes('kube-apiserver-external-signer')) return certificate;
    throw new Unmet(
      "the API server shows another certificate under its node's name",
      'Run it on a MicroShift with no named certificate for that name.',
    );
  },
});

/** Nothing is sent, so the certificate need not be trusted. */
async function certificateOf(server: string, servername?: string): Promise<X509Certificate | undefined> {
  const { hostname, port } = urlToHttpOptions(new URL(server));
  const socket = connect({ host: hostname ?? '', port: Number(port ?? 443), servername, rejectUnauthorized: false });
  try {
    await once(socket, 'secureConnect', { signal: AbortSignal.timeout(timeouts.controller) });
    return socket.getPeerX509Certificate();
  } finally {
    socket.destroy();
  }
}
