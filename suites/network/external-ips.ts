import { attempt, controlManifest, need, Service, Unmet } from 'kube-relapse';

/** The address is reserved for documentation. */
export const externalIPs = ['192.0.2.1'];

/** OpenShift and the DenyServiceExternalIPs plugin refuse the field outright. */
export const externalIpsAllowed = need({
  name: 'Services with external IPs',
  kinds: [Service],
  async find(cluster) {
    const probe = await controlManifest(cluster, Service, { spec: { clusterIP: null, externalIPs } });
    const { outcome, message } = await attempt(() => cluster.shared.send(probe, { dryRun: true }));
    if (outcome !== 'accepted')
      throw new Unmet(`external IPs are refused: ${message}`, 'Run it on a cluster that allows them.');
  },
});
