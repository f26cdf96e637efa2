import { check, expect, fault, Pod } from 'kube-relapse';
import { podExec } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { hadItsFile, hasItsFile, republishedAfter, verifyFileIsBack } from './republishing.ts';
import { onTheStub } from './stub-volumes.ts';

export default check(
  {
    id: 'csi/republish-reaches-pod-after-failure',
    rule: 'A running pod sees what its driver writes when the volume is published again, even after one such call failed.',
    reports: [kubernetesIssue(121271)],
    seconds: 16,
    ...onTheStub,
    needs: [...onTheStub.needs, podExec],
    knownBugs: [
      {
        bug: 'kubernetes#121271',
        breaks: hasItsFile,
        twin: 'csi/republish-reaches-pod',
        lookalike: fault({
          name: 'a stray file keeps the driver from writing',
          breaks: hasItsFile,
          shows: /stray/,
          after: hadItsFile,
          inject: ({ watch }) => watch(Pod, 'user').exec(['touch', '/data/stray']),
        }),
      },
    ],
  },
  async (scene) => {
    const republished = await republishedAfter(scene, ['sh', '-c', ': > /data/fail']);

    await scene.given('one call failed on the way', () =>
      expect(republished.since).toContain('NodePublishVolume failed'),
    );
    await verifyFileIsBack(scene, republished);
  },
);
