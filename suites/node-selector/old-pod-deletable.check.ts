import { admissionPolicy, check, eventually, gone, timeouts } from 'kube-relapse';
import { acrossTwoRegions, podLeftInOldRegion } from './regions.ts';

export default check(
  {
    id: 'node-selector/old-pod-deletable',
    rule: 'A pod can be deleted, with no force, after its namespace changes to another node selector.',
    seconds: 8,
    ...acrossTwoRegions,
    faults: [
      admissionPolicy('node-selector/faults/enforce-on-update.yaml', {
        name: 'the selector is enforced on updates',
        breaks: 'the pod goes away',
        shows: /phase: 'Running', deletionTimestamp/,
      }),
    ],
  },
  async (scene) => {
    const router = await podLeftInOldRegion(scene);

    await router.delete();

    await scene.verify('the pod goes away', () =>
      eventually(router, gone, { within: timeouts.kubelet, control: scene.controls.kubeletOf(router) }),
    );
  },
);
