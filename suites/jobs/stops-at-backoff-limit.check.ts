import { check, condition, eventually, expect, Job, matches, never, Pod, replay, state } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { jobWithHeldPods, letFail } from './held-pods.ts';

const goesOn = 'the Job goes on after nine failures';
const [stops, counts] = ['the Job fails with BackoffLimitExceeded', 'it counted ten failures and no success'];

const ended = ({ status }: Pod): boolean => ['Succeeded', 'Failed'].includes(status?.phase ?? '');

const hasGivenUp = (job: Job): boolean => ['FailureTarget', 'Failed'].some((type) => matches(job, condition(type)));
const givenUp = state('FailureTarget or Failed', hasGivenUp, ({ status }) => status?.conditions);
const nineCounted = state(
  'at nine pods counted, or given up',
  (job: Job) => (job.status?.failed ?? 0) + (job.status?.succeeded ?? 0) >= 9 || hasGivenUp(job),
);

export default check(
  {
    id: 'jobs/stops-at-backoff-limit',
    rule: 'A Job counts a pod in which one container failed as failed, and stops at its backoffLimit.',
    reports: [kubernetesIssue(107713)],
    seconds: 30,
    fixtures: ['jobs/mixed-results.yaml'],
    faults: [
      replay(Job, {
        name: 'the limit is eight',
        breaks: goesOn,
        shows: /FailureTarget/,
        edit: ({ status }) => {
          if (status?.failed === 9) status.conditions ??= [{ type: 'FailureTarget', status: 'True' }];
        },
      }),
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
  async (scene) => {
    const { given, verify, all, shortcut, controls } = scene;
    shortcut(
      "The report's ten attempts run at once, and fail when they are told to. One after another they would take 41 minutes.",
    );
    shortcut('Each pod has two of the four containers: one that succeeds, and one that fails.');
    const pods = all(Pod);
    const { job, held } = await given('ten pods run', () => jobWithHeldPods(scene, 10));

    await given('nine fail', () => letFail(held.slice(0, 9)));
    await given('the Job has counted them', () => eventually(job, nineCounted));
    if (!(await verify(goesOn, () => never(job, givenUp, { control: controls.jobController })))) return;

    await given('the tenth fails', () => letFail(held.slice(9)));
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
