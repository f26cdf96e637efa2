import { condition, Deployment, eventually, type Scene } from 'kube-relapse';
import { version } from '../workload-pods.ts';

export const halfWay = 'a rolling update of two replicas is held half-way';
export const allReplaced = 'all its pods are replaced';

/** No pod ever turns Ready, so the rollout stops at two old pods and one new. */
const oldAndNew = { status: { replicas: 3, updatedReplicas: 1 } };

export async function verifySwitchToRecreate(scene: Scene, replicas: number): Promise<void> {
  const { given, verify, create, shortcut, controls } = scene;
  shortcut('The rollout is held by pods that are never scheduled; in the report it is merely slow.');
  const deployment = await create(Deployment, 'web', { spec: { replicas: 2 } });
  await given(halfWay, async () => {
    await eventually(deployment, { status: { replicas: 2 } });
    await deployment.patch({ spec: { template: version(2) } });
    await eventually(deployment, oldAndNew);
  });

  const { metadata } = await deployment.patch({
    spec: { replicas, strategy: { type: 'Recreate', rollingUpdate: null } },
  });

  const seen = { status: { observedGeneration: metadata.generation } };
  await given('the controller has seen the change', () => eventually(deployment, seen));
  const replaced = { status: { replicas, updatedReplicas: replicas } };
  await verify(allReplaced, () => eventually(deployment, replaced, { control: controls.deploymentController }), {
    signature: () => deployment.is(oldAndNew) && deployment.is(condition('Progressing')),
  });
}
