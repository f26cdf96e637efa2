import { check, condition, eventually, expect, Job, Pod, replay, state } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const [stops, counts] = ['the Job fails with BackoffLimitExceeded', 'it counted ten failures and no success'];

const ended = ({ status }: Pod): boolean => ['Succeeded', 'Failed'].includes(status?.phase ?? '');

export default check(
  {
    id: 'jobs/stops-at-backoff-limit',
    rule: 'A Job counts a pod in which one container failed as failed, and stops at its backoffLimit.',
    reports: [kubernetesIssue(107713)],
    seconds: 25,
    fixtures: ['jobs/mixed-results.yaml'],
    faults: [
      replay(Job, {
        name: 'the Job never gives up',
        breaks: stops,
        shows: /conditions: undefined/,
        edit: ({ status }) => {
          delete status?.conditions;
        },
      }),
      replay(Job, {
        name: 'the pods count as succeeded',
        breaks: counts,
        shows: /pods counted as succeeded/,
        edit: ({ status }) => {
          if (status) status.succeeded = status.failed;
        },
      }),
    ],
  },
  async ({ given, verify, create, all, shortcut, controls }) => {
    shortcut("The report's ten attempts run at once. One after another they would take 41 minutes.");
    const pods = all(Pod);

    const job = await create(Job, 'my-pod', { spec: { parallelism: 10, completions: 10 } });

    // On a slow node the first failures are replaced, and the Job is not Failed until a kubelet has ended those too.
    const atRest = state(
      'ten ended, and none at work',
      (present: Pod[]) => pods.everyMember.filter(ended).length >= 10 && present.every(ended),
    );
    await given('ten pods end', () => eventually(pods, atRest));
    const exceeded = condition('Failed', 'True', { reason: 'BackoffLimitExceeded' });
    if (!(await verify(stops, () => eventually(job, exceeded, { control: controls.jobController })))) return;
    await verify(counts, () => {
      expect(job.latest.status?.succeeded ?? 0, 'pods counted as succeeded').toBe(0);
      // A Job that gave up early would have deleted the pods that were still running.
      expect(
        pods.latest.filter(({ metadata }) => !metadata.deletionTimestamp).length,
        'pods left to fail',
      ).toBeGreaterThanOrEqual(10);
      expect(job.latest.status?.failed ?? 0, 'pods counted as failed').toBeGreaterThanOrEqual(10);
    });
  },
);
