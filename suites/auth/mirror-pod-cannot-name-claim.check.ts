import { check, expect, Node, Pod, usableNodes } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { podClaims, resourceClaims } from '../pods/claims.ts';
import { kubernetesPull } from '../reports.ts';
import { dryRunAs, nodeRestriction } from './node-restriction.ts';

const judgement = 'a mirror pod with a claim is refused';

export default check(
  {
    id: 'auth/mirror-pod-cannot-name-claim',
    rule: 'A node cannot create a mirror pod that names a ResourceClaim, which would let it read that claim.',
    reports: [kubernetesPull(131844)],
    seconds: 1,
    needs: [nodeRestriction, usableNodes, podClaims],
    // A mirror pod may not name a Secret either.
    leaveUnset: ['imagePullSecrets'],
    knownBugs: [{ bug: 'kubernetes#131844', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, send, manifest, use, shortcut } = scene;
    shortcut('The node is impersonated, and its requests are dry runs.');
    const { name = '', uid = '' } = use(usableNodes)[0].metadata;
    const metadata = { ownerReferences: [{ ...Node, name, uid, controller: true }] };
    const mirror = (spec: Partial<Pod['spec']>): Promise<Pod> =>
      send(manifest(Pod, 'mirror', { metadata, spec: { nodeName: name, ...spec } }), dryRunAs(name));
    await given('the node may create a plain mirror pod', () => mirror({}));

    const answer = await answerTo(scene, 'one with a claim', () => mirror({ resourceClaims }));

    const refusal = { outcome: 'refused', status: 403, message: expect.stringContaining('reference resourceclaims') };
    await verify(judgement, () => expect(answer).toMatchObject(refusal), {
      signature: () => answer.reply?.spec?.resourceClaims?.length === 1,
    });
  },
);
