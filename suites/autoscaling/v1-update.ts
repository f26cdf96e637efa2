import { attempt, expect, HorizontalPodAutoscaler, kind, type Scene } from 'kube-relapse';

export const v2Accepts = 'autoscaling/v2 accepts a new maximum';
export const v1Accepts = 'autoscaling/v1 accepts it too';

type Target = { type: 'Value'; value: string } | { type: 'AverageValue'; averageValue: string };

/** Creates an autoscaler whose object metric has this target, and changes another field through the older API. */
export async function verifyUpdateThroughV1(scene: Scene, target: Target): Promise<void> {
  const { given, verify, create, manifest, cluster } = scene;
  const [metric] = manifest(HorizontalPodAutoscaler, 'web').spec?.metrics ?? [];
  const metrics = [{ ...metric, object: { ...metric?.object, target } }];
  const autoscaler = await create(HorizontalPodAutoscaler, 'web', { spec: { metrics } });
  const change = { spec: { maxReplicas: 5 } };
  await given(v2Accepts, () => autoscaler.patch(change, { dryRun: true }));

  const inV1 = { ...autoscaler.address, kind: kind('autoscaling/v1', HorizontalPodAutoscaler.kind) };
  const update = await attempt(() => cluster.client.patch(inV1, change, { dryRun: true }));

  await given('the server answers', () => expect(update.outcome).not.toBe('dropped'));
  await verify(v1Accepts, () => expect(update).toEqual({ outcome: 'accepted' }), {
    signature: () => update.causes.some(({ field }) => field === 'spec.metrics[0].object.target.value'),
  });
}
