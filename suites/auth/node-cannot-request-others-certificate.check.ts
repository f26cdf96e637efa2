import { CertificateSigningRequest, check, expect } from 'kube-relapse';
import { answerTo } from '../answers.ts';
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
  async (scene) => {
    const { given, verify, send, manifest, shortcut } = scene;
    shortcut('The node is impersonated, and its requests are dry runs.');
    const ask = (request: string): Promise<unknown> =>
      send(manifest(CertificateSigningRequest, request), dryRunAs('relapse-one'));
    await given('a node may ask in its own name', () => ask('for-relapse-one'));

    const foreign = await answerTo(scene, "a request in another's name", () => ask('for-relapse-other'));

    const refusal = { outcome: 'refused', status: 403, message: expect.stringContaining('system:node:relapse-one') };
    await verify(judgement, () => expect(foreign).toEqual(refusal), {
      signature: () => foreign.outcome === 'accepted',
    });
  },
);
