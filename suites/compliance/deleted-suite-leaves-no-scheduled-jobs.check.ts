import { check } from 'kube-relapse';
import { untilFinished } from '../cronjobs.ts';
import { complianceOperator, leaveToScan, operatorsNamespace } from './operator.ts';
import { createSuite, somethingIsLeft, verifyAllGone, withAnOperator } from './suites.ts';

/** Three ticks of the report's schedule, which is every three minutes. */
const threeTicksMs = 540_000;

export default check(
  {
    id: 'compliance/deleted-suite-leaves-no-scheduled-jobs',
    rule: 'Deleting a ComplianceSuite removes the Jobs and pods that its own schedule has started.',
    seconds: 550,
    slow: true,
    ...withAnOperator,
    needs: [complianceOperator, leaveToScan],
    faults: somethingIsLeft,
  },
  async (scene) => {
    const place = await operatorsNamespace(scene);
    const ours = await scene.given('a suite has a rerunner', () => createSuite(scene, place, { scan: true }));
    await scene.given('its schedule has run three Jobs', () => untilFinished(ours, 3, threeTicksMs));

    await ours.suite.delete();

    await verifyAllGone(scene, place, ours);
  },
);
