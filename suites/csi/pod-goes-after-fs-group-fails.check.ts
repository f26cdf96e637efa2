import { atLeast, check, eventually, expect, gone, leaveToDisrupt, Pod, timeouts, type Event } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { boundClaim, onTheStub } from './stub-volumes.ts';

const judgement = 'the pod goes';

export default check(
  {
    id: 'csi/pod-goes-after-fs-group-fails',
    rule: 'A pod can be deleted after its volume was published but could not be handed to its fsGroup.',
    reports: [kubernetesPull(131311)],
    seconds: 8,
    ...onTheStub,
    // A kubelet with the bug is left with a volume that it never tears down.
    needs: [...onTheStub.needs, leaveToDisrupt],
    podSecurity: 'baseline', // On OpenShift, a group of the pod's own choosing takes an SCC.
    knownBugs: [{ bug: 'kubernetes#131311', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, events, controls, shortcut } = scene;
    shortcut('Changing the group fails because the driver leaves no directory behind.');
    const { calls } = await boundClaim(scene, { driver: 'disk', attributes: { vanishes: 'true' } });
    const pod = await create(Pod, 'user', { spec: { securityContext: { fsGroup: 2000 } } });
    const overTheGroup = atLeast<Event>(1, { message: expect.stringContaining('applyFSGroup failed') });
    await given('the mount fails over the group', () => eventually(events(pod, 'FailedMount'), overTheGroup));

    await pod.delete();

    const control = (): Promise<unknown> =>
      controls
        .kubeletOf(pod)()
        .then(() => calls.now());
    await verify(judgement, () => eventually(pod, gone, { within: timeouts.kubelet, control }), {
      signature: () => !pod.is(gone) && !calls.latest.some((call) => call.startsWith('NodeUnpublishVolume')),
    });
  },
);
