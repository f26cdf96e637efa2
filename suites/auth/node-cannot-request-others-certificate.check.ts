import { attempt, CertificateSigningRequest, check, expect, type Attempt } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { dryRunAs, nodeRestriction } from './node-restriction.ts';

const judgement = "a request in another node's name is refused";

export default check(
  {
    id: 'auth/node-cannot-request-others-certificate',
    rule: "A node cannot ask for a kubelet certificate in another node's name.",
    reports: [kubernetesPull(126015)],
    seconds: 1,
    needs: [nodeRestriction],
    knownBugs: [{ bug: 'kubernetes#126015', breaks: judgement }],
  },
  async ({ given, verify, send, manifest, shortcut }) => {
    shortcut('The node is impersonated, and its requests are dry runs.');
    const ask = (request: string): Promise<Attempt> =>
      attempt(() => send(manifest(CertificateSigningRequest, request), dryRunAs('relapse-one')));
    await given('a node may ask in its own name', async () =>
      expect(await ask('for-relapse-one')).toEqual({ outcome: 'accepted' }),
    );

    const foreign = await ask('for-relapse-other');

    await given('the server answers', () => expect(foreign.outcome).not.toBe('dropped'));
    const refusal = { outcome: 'refused', status: 403, message: expect.stringContaining('system:node:relapse-one') };
    await verify(judgement, () => expect(foreign).toEqual(refusal), {
      signature: () => foreign.outcome === 'accepted',
    });
  },
);
