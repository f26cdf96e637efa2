import {
  eventually,
  PersistentVolumeClaim,
  phase,
  Pod,
  stubCsi,
  type CheckMetadata,
  type Overrides,
  type Scene,
  type StubVolume,
  type StubVolumeOptions,
  type Watched,
} from 'kube-relapse';

/** What the checks of this area have in common. */
export const onTheStub = { fixtures: ['csi/claim-user.yaml'], needs: [stubCsi] } satisfies Partial<CheckMetadata>;

export interface ClaimOptions extends StubVolumeOptions {
  /** The fixture's pods mount `data` and `control`. */
  name?: 'data' | 'control';
  accessMode?: string;
}

export function boundClaim(
  scene: Scene,
  { name = 'data', accessMode = 'ReadWriteOnce', ...options }: ClaimOptions = {},
): Promise<StubVolume> {
  const claim = scene.manifest(PersistentVolumeClaim, 'data', {
    metadata: { name },
    spec: { accessModes: [accessMode] },
  });
  return scene.given(`the claim "${name}" is bound`, () => scene.use(stubCsi).bind(scene, claim, options));
}

const podRuns = 'a pod runs with its volumes';

export async function runningPod(
  scene: Scene,
  name: 'user' | 'user-of-two' = 'user',
  overrides?: Overrides<Pod>,
): Promise<Watched<Pod>> {
  const pod = await scene.create(Pod, name, overrides);
  await scene.given(podRuns, () => eventually(pod, phase('Running')));
  return pod;
}
