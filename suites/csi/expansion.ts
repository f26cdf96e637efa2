import {
  atLeast,
  eventually,
  need,
  PersistentVolumeClaim,
  pick,
  readFixture,
  stubCsi,
  Unmet,
  type Control,
  type Event,
  type Need,
  type Pod,
  type Scene,
  type StubVolume,
  type Watched,
} from 'kube-relapse';
import { boundClaim, onTheStub, runningPod, type ClaimOptions } from './stub-volumes.ts';

export const resizeTracking: Need<void> = need({
  name: 'claims that track their resize',
  kinds: [PersistentVolumeClaim],
  permissions: [{ verb: 'patch', resource: 'persistentvolumeclaims', subresource: 'status' }],
  async find(cluster) {
    const name = cluster.uniqueName('probe');
    const fixtures = await readFixture(new URL('../../fixtures/csi/claim-user.yaml', import.meta.url));
    // With a class of its own, nothing binds or provisions it.
    const claim = await cluster.shared.create(
      pick(fixtures, PersistentVolumeClaim, 'data', { metadata: { name }, spec: { storageClassName: name } }),
    );
    const { status } = await claim.patch(
      { status: { allocatedResources: { storage: '1Mi' } } },
      { subresource: 'status', dryRun: true },
    );
    await claim.delete();
    if (status?.allocatedResources) return;
    throw new Unmet(
      'claims have no allocatedResources',
      'Use Kubernetes 1.32 or later, or turn on the RecoverVolumeExpansionFailure gate.',
    );
  },
});

export const withExpansion = { ...onTheStub, needs: [stubCsi, resizeTracking] };

export interface Expansion extends StubVolume {
  pod: Watched<Pod>;
  /** The kubelet expands the pod's other volume, which does need that. */
  control: Control;
}

/** A volume that has grown under a running pod, with nothing left for the node to do. The kubelet has seen that. */
export async function expandedByController(
  scene: Scene,
  { annotations, ...options }: ClaimOptions & { annotations?: Record<string, string> },
): Promise<Expansion> {
  scene.shortcut("The check writes the external resizer's results itself, and leaves the claim's request as it was.");
  const data = await boundClaim(scene, options);
  const other = await boundClaim(scene, { name: 'control', driver: 'disk' });
  const pod = await runningPod(scene, 'user-of-two');
  const control = expanding(scene, pod, other);
  pod.keepNudging();

  const size = { storage: '2Mi' };
  if (annotations) await data.claim.patch({ metadata: { annotations } });
  await resize(data, size, { capacity: size });

  await scene.given("the kubelet has looked at the pod's volumes since", control);
  return { ...data, pod, control };
}

/** The volume comes last, since the kubelet acts on its size, and is to find the claim as the resizer leaves it. */
async function resize(
  { claim, volume }: StubVolume,
  size: { storage: string },
  status: PersistentVolumeClaim['status'],
): Promise<void> {
  await claim.patch({ status: { ...status, allocatedResources: size } }, { subresource: 'status' });
  await volume.patch({ spec: { capacity: size } });
}

function expanding({ events }: Scene, pod: Watched<Pod>, other: StubVolume): Control {
  let mebibytes = 1;
  return async () => {
    const size = { storage: `${(mebibytes += 1)}Mi` };
    await resize(other, size, { allocatedResourceStatuses: { storage: 'NodeResizePending' } });
    await eventually(other.claim, { status: { capacity: size } });
    // Shows that the kubelet's events about the pod arrive.
    await eventually(events(pod, 'FileSystemResizeSuccessful'), atLeast<Event>(1));
  };
}
