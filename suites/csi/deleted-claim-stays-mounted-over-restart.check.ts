import { check, eventually, expect, kubeletRestart, state, stubCsi } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { boundClaim, onTheStub, runningPod } from './stub-volumes.ts';

const judgement = 'the volume is not unpublished';
const published = 'NodePublishVolume succeeded';
const unpublished = 'NodeUnpublishVolume succeeded';

export default check(
  {
    id: 'csi/deleted-claim-stays-mounted-over-restart',
    rule: 'A running pod keeps a volume whose claim is being deleted when the kubelet restarts.',
    reports: [kubernetesPull(130335)],
    seconds: 20,
    ...onTheStub,
    needs: [stubCsi, kubeletRestart],
    spare: 'node',
    knownBugs: [{ bug: 'kubernetes#130335', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify } = scene;
    const kubelet = scene.use(kubeletRestart);
    const { claim, calls } = await boundClaim(scene);
    const pod = await runningPod(scene);
    await given('it is on the node that restarts', () =>
      expect(pod.latest.spec?.nodeName).toBe(kubelet.node.metadata.name),
    );
    await claim.delete();
    await given('the claim waits for the pod', () =>
      eventually(claim, { metadata: { deletionTimestamp: expect.any(String) } }),
    );
    await given('the volume was published once', async () => expect(await calls.now()).toEqual([published]));

    await kubelet.restart();

    // A new kubelet publishes again each volume that it means to keep, and unpublishes the rest.
    const decided = state('published again or unpublished', (made: string[]) => made.length > 1);
    const made = await given('the new kubelet has dealt with the volume', () => eventually(calls, decided));
    await verify(judgement, () => expect(made, "the driver's calls").not.toContain(unpublished), {
      signature: () => made[1] === unpublished && pod.is({ metadata: { deletionTimestamp: undefined } }),
    });
  },
);
