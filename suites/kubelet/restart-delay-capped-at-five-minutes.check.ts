import { check } from 'kube-relapse';
import { bugzilla } from '../reports.ts';
import { stockNode } from './restart-caps.ts';
import { verifyCap, withNoCap } from './restart-delays.ts';

export default check(
  {
    id: 'kubelet/restart-delay-capped-at-five-minutes',
    rule: 'On a stock kubelet, the restart delay of a crashing container stops growing at five minutes.',
    reports: [bugzilla(2151248)],
    seconds: 625,
    slow: true,
    fixtures: ['kubelet/crashing.yaml'],
    needs: [stockNode],
    faults: [withNoCap],
  },
  (scene) => verifyCap(scene, scene.use(stockNode)),
);
