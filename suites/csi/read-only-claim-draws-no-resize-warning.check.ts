import { atLeast, check, eventually, never, type Event } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { boundClaim, onTheStub, runningPod } from './stub-volumes.ts';

const judgement = 'the pod gets no FileSystemResizeFailed';

export default check(
  {
    id: 'csi/read-only-claim-draws-no-resize-warning',
    rule: 'A pod that mounts a claim read-only gets no FileSystemResizeFailed when nobody has resized it.',
    reports: [kubernetesIssue(122337)],
    seconds: 6,
    ...onTheStub,
    knownBugs: [{ bug: 'kubernetes#122337', breaks: judgement }],
  },
  async (scene) => {
    await boundClaim(scene, { accessMode: 'ReadWriteMany' });

    const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data', readOnly: true } }];
    const pod = await runningPod(scene, 'user', { spec: { volumes } });

    const warnings = scene.events(pod, 'FileSystemResizeFailed');
    // The kubelet sends its events in order, and starts a container after it has mounted the volumes.
    const control = (): Promise<unknown> => eventually(scene.events(pod, 'Started'), atLeast<Event>(1));
    await scene.verify(judgement, () => never(warnings, atLeast<Event>(1), { control }), {
      signature: () => warnings.everyMember.some(({ message }) => message?.includes('requested read-only file system')),
    });
  },
);
