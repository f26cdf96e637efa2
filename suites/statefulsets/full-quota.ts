import {
  atLeast,
  eventually,
  expect,
  gone,
  Pod,
  ResourceQuota,
  StatefulSet,
  type Event,
  type Scene,
} from 'kube-relapse';
import { podsAt } from '../workload-pods.ts';

export const cannotRefill = 'a full quota keeps one of three pods from coming back';
export const surplusRemoved = 'the surplus pod is removed';

const overQuota = { message: expect.stringContaining('exceeded quota: two-pods') };

/** Scales a Parallel set that lacks one pod down to `replicas`, which makes the pod of that ordinal surplus. */
export async function verifyScaleDown(scene: Scene, ordinals: { missing: number; replicas: number }): Promise<void> {
  const { given, verify, create, watch, events, shortcut, controls } = scene;
  shortcut('The gap comes from a deleted pod; in the report, from a scale-up that ran into the quota.');
  const { replicas } = ordinals;
  const [missing, surplus] = [watch(Pod, `db-${ordinals.missing}`), watch(Pod, `db-${replicas}`)];
  const set = await create(StatefulSet, 'db', { spec: { replicas: 3 } });
  await given(cannotRefill, async () => {
    await podsAt(scene, 1, 3);
    // A new quota is counted from the controller manager's cache of pods, and not again when one more arrives there.
    await eventually(set, { status: { replicas: 3 } });
    await eventually(await create(ResourceQuota, 'two-pods'), { status: { used: { pods: '3' } } });
    await missing.delete();
    await eventually(events(set, 'FailedCreate'), atLeast<Event>(1, overQuota));
  });

  await set.patch({ spec: { replicas } });

  await given('the controller has seen the change', () => eventually(set, { status: { observedGeneration: 2 } }));
  await verify(surplusRemoved, () => eventually(surplus, gone, { control: controls.statefulSetController }), {
    judgesDisruption: 'SuccessfulDelete',
    signature: () => missing.is(gone) && surplus.is({ metadata: { deletionTimestamp: undefined } }),
  });
}
