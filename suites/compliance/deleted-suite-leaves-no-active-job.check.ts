import { check } from 'kube-relapse';
import { complianceOperator, operatorsNamespace } from './operator.ts';
import { createSuite, somethingIsLeft, startEndlessJob, verifyAllGone, withAnOperator } from './suites.ts';

export default check(
  {
    id: 'compliance/deleted-suite-leaves-no-active-job',
    rule: 'Deleting a ComplianceSuite removes its rerunner CronJob, and a Job and pod that are still at work.',
    seconds: 14,
    ...withAnOperator,
    needs: [complianceOperator],
    faults: somethingIsLeft,
  },
  async (scene) => {
    const { given, shortcut, controls } = scene;
    const place = await operatorsNamespace(scene);
    const ours = await given('a suite has a rerunner', () => createSuite(scene, place));
    shortcut("The Job is started by hand from the CronJob's template, with an endless command and no retries.");
    const pod = await given('one of its Jobs is active', () => startEndlessJob(place, ours));

    await ours.suite.delete();

    await verifyAllGone(scene, place, ours, controls.kubeletOf(pod));
  },
);
