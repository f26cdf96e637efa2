import { check } from 'kube-relapse';
import { podExec } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { republishedAfter, verifyFileIsBack } from './republishing.ts';
import { onTheStub } from './stub-volumes.ts';

export default check(
  {
    id: 'csi/republish-reaches-pod',
    rule: 'A running pod sees what its driver writes when the volume is published again.',
    reports: [kubernetesIssue(121271)],
    seconds: 8,
    ...onTheStub,
    needs: [...onTheStub.needs, podExec],
  },
  async (scene) => verifyFileIsBack(scene, await republishedAfter(scene, ['rm', '-f', '/data/certificate'])),
);
