import { check } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { ask, deviceFixtures, publish } from './devices.ts';
import { deviceTaints } from './features.ts';
import { verifyEvicted } from './taints.ts';

export default check(
  {
    id: 'dra/taint-evicts-pod-with-claim',
    rule: 'A NoExecute taint on a device evicts a pod that got the device through a claim.',
    reports: [kubernetesPull(142289)],
    seconds: 6,
    fixtures: deviceFixtures,
    needs: [deviceTaints],
  },
  async (scene) => {
    const slices = await publish(scene, 'pair');
    const { pod } = await ask(scene, 'one');

    await verifyEvicted(scene, slices, pod);
  },
);
