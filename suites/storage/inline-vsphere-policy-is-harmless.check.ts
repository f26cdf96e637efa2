import { check, extraNodes, mayCrash } from 'kube-relapse';
import { keepsRunning, otherCrash } from '../crashes.ts';
import { kubernetesPull } from '../reports.ts';
import { inlineVsphereFixture, verifyInlineVolumeIsHarmless } from './inline-vsphere.ts';

export default check(
  {
    id: 'storage/inline-vsphere-policy-is-harmless',
    rule: 'A pod whose inline vSphere volume names a storage policy does not crash the controller manager.',
    reports: [kubernetesPull(144312)],
    seconds: 6,
    fixtures: [inlineVsphereFixture],
    podSecurity: 'baseline',
    needs: [mayCrash, extraNodes],
    leaveUnset: ['nodeSelector'],
    knownBugs: [
      {
        bug: 'kubernetes#144312',
        breaks: keepsRunning('kube-controller-manager'),
        twin: 'storage/inline-vsphere-volume-is-harmless',
        lookalike: otherCrash('kube-controller-manager'),
      },
    ],
  },
  (scene) => verifyInlineVolumeIsHarmless(scene, 'gold'),
);
