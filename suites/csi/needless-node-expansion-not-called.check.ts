import { check, expect } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { expandedByController, withExpansion } from './expansion.ts';

const judgement = 'the driver is not asked to expand it on the node';
const published = 'NodePublishVolume succeeded';
const expanded = 'NodeExpandVolume succeeded';

export default check(
  {
    id: 'csi/needless-node-expansion-not-called',
    rule: 'A ReadWriteMany volume is not expanded on the node when its driver has said that it need not be.',
    reports: [kubernetesIssue(131419)],
    seconds: 12,
    ...withExpansion,
    knownBugs: [{ bug: 'kubernetes#131419', breaks: judgement }],
  },
  async (scene) => {
    const { calls, control } = await expandedByController(scene, {
      driver: 'disk',
      accessMode: 'ReadWriteMany',
      // How the resizer passes the driver's answer on.
      annotations: { 'volume.kubernetes.io/node-expansion-not-required': 'true' },
    });
    await scene.given('the kubelet has looked once more', control);

    const made = await calls.now();

    await scene.given("the driver's record is whole", () => expect(made).toContain(published));
    await scene.verify(judgement, () => expect(made, "the driver's calls").not.toContain(expanded), {
      signature: () => made.includes(expanded),
    });
  },
);
