import { check, condition, eventually, expect, Job, never, phase, Pod, state, timeouts } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'the Job is not Failed while its pod runs';

const terminating = { metadata: { deletionTimestamp: expect.any(String) }, ...phase('Running') };

export default check(
  {
    id: 'jobs/failed-only-after-pods-end',
    rule: 'A Job past its deadline is marked Failed only once its pods have ended.',
    reports: [kubernetesIssue(123775)],
    seconds: 12,
    knownBugs: [{ bug: 'kubernetes#123775', breaks: judgement }],
  },
  async ({ given, verify, create, all, watch, controls }) => {
    const job = await create(Job, 'overdue');
    const [running] = await given('its pod runs', () => eventually(all(Pod), [phase('Running')]));
    const pod = watch(Pod, running?.metadata.name ?? '');

    await job.patch({ spec: { activeDeadlineSeconds: 1 } });

    await given('the pod is told to stop, and runs on', () => eventually(pod, terminating));
    const decided = state(
      'FailureTarget or Failed',
      () => job.is(condition('FailureTarget')) || job.is(condition('Failed')),
    );
    await given('the Job is bound to fail', () => eventually(job, decided));
    await verify(
      judgement,
      () => never(job, condition('Failed'), { during: timeouts.statusUpdate, control: controls.jobController }),
      { signature: () => pod.is(terminating) && job.is(condition('Failed', 'True', { reason: 'DeadlineExceeded' })) },
    );

    await pod.exec(['touch', '/dev/shm/finish']);
    await given('the Job does fail once the pod has ended', () => eventually(job, condition('Failed')));
  },
);
