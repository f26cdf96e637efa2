import { expect, podFeature, type KubeObject, type Scene } from 'kube-relapse';
import { answerTo } from '../answers.ts';

export const imageVolumes = podFeature(
  'image volumes',
  { volumes: [{ name: 'data', image: { reference: 'data.invalid/data' } }] },
  'Use Kubernetes 1.35 or later, or turn on the ImageVolume gate.',
);

export const referenceIsRequired = 'it is refused for the lack of a reference';

export async function verifyReferenceIsRequired(scene: Scene, manifest: KubeObject): Promise<void> {
  const answer = await answerTo(scene, 'a volume with no reference', () => scene.send(manifest, { dryRun: true }));

  const refusal = { outcome: 'refused', message: expect.stringContaining('image.reference: Required value') };
  await scene.verify(referenceIsRequired, () => expect(answer).toMatchObject(refusal), {
    signature: () => answer.outcome === 'accepted',
  });
}
