import {
  eventually,
  matches,
  PersistentVolume,
  PersistentVolumeClaim,
  phase,
  type Overrides,
  type Pod,
  type Scene,
} from 'kube-relapse';
import { hostnameLabel } from '../nodes.ts';
import { onExtraNodes } from './extra-nodes.ts';
import { idlePod, placed, turnedDown } from './idle-pods.ts';

type Source = Overrides<NonNullable<PersistentVolume['spec']>>;

export const boundVolumeFixture = 'scheduling/bound-volume.yaml';

/** Resolves to the name that the volume and its claim share. */
export async function boundVolume({ create, uniqueName }: Scene, source: Source): Promise<string> {
  const name = uniqueName('data');
  const volume = await create(PersistentVolume, 'data', {
    metadata: { name },
    spec: { ...source, storageClassName: name },
  });
  await eventually(volume, phase('Available'));
  const claim = await create(PersistentVolumeClaim, 'data', { metadata: { name }, spec: { storageClassName: name } });
  await eventually(claim, phase('Bound'));
  return name;
}

export function localTo(...hostnames: string[]): Source {
  const matchExpressions = [{ key: hostnameLabel, operator: 'In', values: hostnames }];
  return { local: { path: '/mnt/data' }, nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions }] } } };
}

/** A pod for the check's extra nodes that has these claims. */
export function podWith(scene: Scene, name: string, ...claims: string[]): Pod {
  const volumes = claims.map((claimName) => ({ name: claimName, persistentVolumeClaim: { claimName } }));
  const volumeMounts = claims.map((claim) => ({ name: claim, mountPath: `/${claim}` }));
  return idlePod(scene, name, {
    ...onExtraNodes(scene),
    volumes,
    containers: [{ name: 'main', image: 'busybox', volumeMounts }],
  });
}

export const reachesVolume = "the pod is put on the volume's node";

export async function verifyReachesVolume(
  scene: Scene,
  claim: string,
  nodeName: string,
  bugSays: RegExp,
): Promise<void> {
  const pod = await scene.place.create(podWith(scene, 'user', claim));
  // It shows too that the extra nodes still take pods: a cloud deletes those that it has no machine for.
  const control = (): Promise<unknown> => placed(scene, idlePod(scene, 'no-volume', onExtraNodes(scene)));
  await scene.verify(reachesVolume, () => eventually(pod, { spec: { nodeName } }, { control }), {
    signature: ({ value }) => matches(value as Pod, turnedDown(bugSays)),
  });
}
