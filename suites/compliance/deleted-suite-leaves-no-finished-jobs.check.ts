import { check, fault, Job, stays } from 'kube-relapse';
import { finishJobs, intact } from '../cronjobs.ts';
import { complianceOperator, operatorsNamespace } from './operator.ts';
import { createSuite, somethingIsLeft, verifyAllGone, withAnOperator } from './suites.ts';

const spared = 'the other suite is left alone';

export default check(
  {
    id: 'compliance/deleted-suite-leaves-no-finished-jobs',
    rule: "Deleting a ComplianceSuite removes its rerunner CronJob, finished Jobs and pods, and no other suite's.",
    seconds: 18,
    ...withAnOperator,
    needs: [complianceOperator],
    faults: [
      ...somethingIsLeft,
      fault({
        name: "every suite's Jobs are deleted",
        breaks: spared,
        shows: /should be still all/,
        after: 'the suite is deleted',
        inject: ({ cluster, namespace }) =>
          cluster.client.deleteAll({ kind: Job, namespace }, { propagationPolicy: 'Background' }),
      }),
    ],
  },
  async (scene) => {
    const { given, verify, shortcut, controls } = scene;
    const place = await operatorsNamespace(scene);
    const [ours, other] = await given('two suites have rerunners', () =>
      Promise.all([createSuite(scene, place), createSuite(scene, place)]),
    );
    shortcut("The Jobs are started by hand from the CronJob's template.");
    await given('they have finished Jobs', () =>
      Promise.all([finishJobs(place, ours, 3), finishJobs(place, other, 1)]),
    );
    const [otherJobs, otherPods] = [intact(other.jobs), intact(other.pods)];

    await given('the suite is deleted', () => ours.suite.delete());

    await verifyAllGone(scene, place, ours);
    await verify(spared, async () => {
      await stays(other.jobs, otherJobs, { control: controls.garbageCollector });
      await Promise.all([
        stays(other.pods, otherPods),
        stays(other.cronJob, { metadata: { deletionTimestamp: undefined } }),
      ]);
    });
  },
);
