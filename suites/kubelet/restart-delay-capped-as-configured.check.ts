import { check } from 'kube-relapse';
import { bugzilla } from '../reports.ts';
import { shortCapNode } from './restart-caps.ts';
import { verifyCap, withNoCap } from './restart-delays.ts';

export default check(
  {
    id: 'kubelet/restart-delay-capped-as-configured',
    rule: "The restart delay of a crashing container stops growing at the kubelet's configured cap.",
    reports: [bugzilla(2151248)],
    seconds: 30,
    fixtures: ['kubelet/crashing.yaml'],
    needs: [shortCapNode],
    faults: [withNoCap],
  },
  (scene) => verifyCap(scene, scene.use(shortCapNode)),
);
