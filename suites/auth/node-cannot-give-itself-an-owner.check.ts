import { check, expect, usableNodes } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { lastingOwner, nodeRestriction, tryOnItself } from './node-restriction.ts';

export default check(
  {
    id: 'auth/node-cannot-give-itself-an-owner',
    rule: 'A node cannot add an owner reference to its own Node, which would let the garbage collector delete it.',
    reports: [kubernetesIssue(133471)],
    seconds: 1,
    needs: [nodeRestriction, usableNodes],
    knownBugs: [{ bug: 'kubernetes#133471', breaks: 'an owner is refused' }],
  },
  async (scene) => {
    const { given, verify, use } = scene;
    const [node] = use(usableNodes);
    const annotations = { 'kube-relapse.io/dry-run': 'true' };
    const annotated = await tryOnItself(scene, node, 'an annotation', { metadata: { annotations } });
    await given('the node may annotate itself', () => expect(annotated).toEqual({ outcome: 'accepted' }));

    const ownerReferences = [await lastingOwner(scene)];
    const owned = await tryOnItself(scene, node, 'an owner', { metadata: { ownerReferences } });

    // OwnerReferencesPermissionEnforcement, as on OpenShift, keeps the rule too, and says "ownerRef".
    const refusal = { outcome: 'refused', status: 403, message: expect.stringContaining('ownerRef') };
    await verify('an owner is refused', () => expect(owned).toEqual(refusal), {
      signature: () => owned.outcome === 'accepted',
    });
  },
);
