import { check, Pod, replay } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { asking, idlePod } from '../scheduling/idle-pods.ts';
import { deviceFixtures, driverName, publish, untilSchedulerKnows } from './devices.ts';
import { deviceTaints, extendedResources } from './features.ts';
import { isEvicted, verifyEvicted } from './taints.ts';

export default check(
  {
    id: 'dra/taint-evicts-pod-with-extended-resource',
    rule: 'A NoExecute taint on a device evicts a pod that got the device as an extended resource.',
    reports: [kubernetesPull(142289)],
    seconds: 22,
    fixtures: deviceFixtures,
    needs: [deviceTaints, extendedResources],
    knownBugs: [
      {
        bug: 'kubernetes#142289',
        breaks: isEvicted,
        twin: 'dra/taint-evicts-pod-with-claim',
        lookalike: replay(Pod, {
          name: 'the pod names no claim for its extended resource',
          breaks: isEvicted,
          shows: /Pending/,
          edit({ status }) {
            delete status?.extendedResourceClaimStatus;
          },
        }),
      },
    ],
  },
  async (scene) => {
    const extendedResourceName = `${driverName(scene, 'gpu')}/device`;
    const slices = await publish(scene, 'pair', { deviceClass: { extendedResourceName } });
    // A pod that is turned down for an unknown resource may not be tried again for minutes.
    await untilSchedulerKnows(scene);
    const one = { [extendedResourceName]: '1' };
    const pod = await scene.place.create(idlePod(scene, 'user', asking(one, one)));

    await verifyEvicted(scene, slices, pod);
  },
);
