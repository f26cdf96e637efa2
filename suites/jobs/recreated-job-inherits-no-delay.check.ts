import { atLeast, check, eventually, Job, phase, Pod, stubWebhook } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { writesPodStatus } from '../workload-status.ts';
import { getsItsPod, held, holdWrites, nightlyFixture, verifySuccessor } from './successors.ts';

/** They earn a delay of 160 s. */
const failures = 5;

export default check(
  {
    id: 'jobs/recreated-job-inherits-no-delay',
    rule: 'A Job gets its pod at once, although a deleted Job with its name was waiting to retry.',
    reports: [kubernetesPull(132109)],
    seconds: 14,
    fixtures: [nightlyFixture],
    needs: [stubWebhook, writesPodStatus],
    knownBugs: [{ bug: 'kubernetes#132109', breaks: getsItsPod, race: true }],
  },
  async (scene) => {
    const { given, create, all, watch, shortcut } = scene;
    shortcut('The pods are never scheduled; the check writes the status that a kubelet would.');
    const calls = await holdWrites(scene, 'batch', 'jobs/status', 'UPDATE');
    const old = await create(Job, 'nightly', { spec: { parallelism: failures, completions: failures } });
    await given('the pods of a Job have failed', async () => {
      const pods = await eventually(all(Pod), atLeast<Pod>(failures));
      const fail = ({ metadata }: Pod): Promise<Pod> =>
        watch(Pod, metadata.name ?? '').patch(phase('Failed'), { subresource: 'status' });
      await Promise.all(pods.map(fail));
      await eventually(old, { status: { failed: failures } });
    });

    // This gives the controller a status to write.
    await old.patch({ metadata: held, spec: { suspend: true } });

    await verifySuccessor(scene, { old, calls, call: `UPDATE ${old.name}`, name: old.name });
  },
);
