import { attempt, check, expect, Service } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'port 10250 is accepted';

export default check(
  {
    id: 'network/load-balancer-on-kubelet-port',
    rule: 'A LoadBalancer Service may use port 10250, like any other.',
    reports: [kubernetesIssue(115896)],
    seconds: 1,
    knownBugs: [{ bug: 'kubernetes#115896', breaks: judgement }],
  },
  async ({ given, verify, send, manifest }) => {
    const nextPort = manifest(Service, 'balanced', { spec: { ports: [{ port: 10251 }] } });
    await given('port 10251 is accepted', () => send(nextPort, { dryRun: true }));

    const creation = await attempt(() => send(manifest(Service, 'balanced'), { dryRun: true }));

    await given('the server answers', () => expect(creation.outcome).not.toBe('dropped'));
    await verify(judgement, () => expect(creation).toEqual({ outcome: 'accepted' }), {
      signature: () => creation.message?.includes('may not expose port 10250') === true,
    });
  },
);
