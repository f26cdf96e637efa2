import { admissionPolicy, atLeast, check, Deployment, eventually, phase, Pod, timeouts } from 'kube-relapse';
import { acrossTwoRegions, moved, selectRegion, twoRegions } from './regions.ts';

const judgement = 'its replacement runs in the new region';

export default check(
  {
    id: 'node-selector/replacement-runs-in-new-region',
    rule: "After its namespace changes to another node selector, a Deployment's replacement pod runs on the new nodes.",
    seconds: 10,
    ...acrossTwoRegions,
    faults: [
      admissionPolicy('node-selector/faults/enforce-old-region.yaml', {
        name: 'only the old region admits pods',
        breaks: judgement,
        shows: /at least 1 with/,
        after: moved,
      }),
    ],
  },
  async (scene) => {
    const { given, verify, create, all, watch, use, controls } = scene;
    const { selector } = use(twoRegions).new;
    await given('the namespace selects the old region', () => selectRegion(scene, 'old'));
    await create(Deployment, 'router');
    const [old] = await given('its pod runs there', () => eventually(all(Pod), [phase('Running')]));
    await given(moved, () => selectRegion(scene, 'new'));

    await watch(Pod, old?.metadata.name ?? '').delete();

    // A kubelet refuses a pod whose selector does not match its node, so a running pod with this one is on a new node.
    const replaced = atLeast<Pod>(1, { spec: { nodeSelector: selector }, ...phase('Running') });
    await verify(judgement, () =>
      eventually(all(Pod), replaced, { within: timeouts.kubelet, control: controls.deploymentOn(selector) }),
    );
  },
);
