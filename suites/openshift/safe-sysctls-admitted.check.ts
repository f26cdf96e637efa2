import { check, expect, Pod, type Attempt } from 'kube-relapse';
import { ocpBug } from '../reports.ts';
import { openShift } from './platform.ts';
import { admissionOf } from './scc.ts';

const judgement = 'the pod is admitted';

const sysctls = [
  { safeFromMinor: 27, name: 'net.ipv4.ip_local_reserved_ports', value: '8080' },
  { safeFromMinor: 32, name: 'net.ipv4.tcp_rmem', value: '4096 131072 6291456' },
  { safeFromMinor: 32, name: 'net.ipv4.tcp_wmem', value: '4096 16384 4194304' },
];

export default check(
  {
    id: 'openshift/safe-sysctls-admitted',
    rule: 'The restricted SCC admits a pod with sysctls that Kubernetes calls safe.',
    reports: [ocpBug(58313)],
    seconds: 2,
    fixtures: ['openshift/pod.yaml'],
    needs: [openShift],
    knownBugs: [{ bug: 'OCPBUGS-58313', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, send, manifest, cluster } = scene;
    const podWith = (some: { name: string; value: string }[]): Pod =>
      manifest(Pod, 'app', {
        spec: { securityContext: { sysctls: some.map(({ name, value }) => ({ name, value })) } },
      });
    await given('a pod with a sysctl that was always safe is admitted', () =>
      send(podWith([{ name: 'kernel.shm_rmid_forced', value: '1' }]), { dryRun: true }),
    );
    const minor = Number(cluster.run.identity.version.split('.')[1]);

    const newer = podWith(sysctls.filter(({ safeFromMinor }) => safeFromMinor <= minor));
    const answer = await admissionOf(scene, 'a pod with the newer ones', newer);

    await verify(judgement, () => expect(answer).toEqual({ outcome: 'accepted' }), {
      signature: ({ value }) => /unsafe sysctl "net\.ipv4\.\w+" is not allowed/.test((value as Attempt).message ?? ''),
    });
  },
);
