import { check, extraNodes, mayCrash } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { inlineVsphereFixture, verifyInlineVolumeIsHarmless } from './inline-vsphere.ts';

export default check(
  {
    id: 'storage/inline-vsphere-volume-is-harmless',
    rule: 'A pod whose inline vSphere volume names no storage policy does not crash the controller manager.',
    reports: [kubernetesPull(144312)],
    seconds: 4,
    fixtures: [inlineVsphereFixture],
    podSecurity: 'baseline',
    needs: [mayCrash, extraNodes],
    leaveUnset: ['nodeSelector'],
  },
  (scene) => verifyInlineVolumeIsHarmless(scene),
);
