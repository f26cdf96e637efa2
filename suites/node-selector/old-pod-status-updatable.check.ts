import { admissionPolicy, attempt, check, condition, expect } from 'kube-relapse';
import { acrossTwoRegions, podLeftInOldRegion } from './regions.ts';

export default check(
  {
    id: 'node-selector/old-pod-status-updatable',
    rule: "A pod's status can be updated after its namespace changes to another node selector.",
    seconds: 6,
    ...acrossTwoRegions,
    faults: [
      admissionPolicy('node-selector/faults/enforce-on-update.yaml', {
        name: 'the selector is enforced on updates',
        breaks: 'the update is accepted',
        shows: /conflicts with its project node label selector/,
      }),
    ],
  },
  async (scene) => {
    const router = await podLeftInOldRegion(scene);

    const update = await attempt(() =>
      router.patch(condition('kube-relapse.io/Updated'), { subresource: 'status', type: 'strategic' }),
    );

    await scene.given('the server answers', () => expect(update.outcome).not.toBe('dropped'));
    await scene.verify('the update is accepted', () => expect(update).toEqual({ outcome: 'accepted' }));
  },
);
