import { atLeast, check, eventually, expect, history, Job, Pod, state, stays } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { endingLater, reportedLast, secondsBetween } from './retries.ts';

const judgement = 'the retry comes after 600 s';

/** Seven failures would mean 640 s with no cap. The window opens just before the cap and closes before that. */
const [failures, quietMs, windowMs] = [7, 585_000, 50_000];

const allFailed = state(
  'all failed',
  (pods: Pod[]) => pods.length >= failures && pods.every(({ status }) => status?.phase === 'Failed'),
);

export default check(
  {
    id: 'jobs/retry-delay-capped-at-ten-minutes',
    rule: "The delay before a Job's next retry stops growing at ten minutes.",
    reports: [kubernetesIssue(107713)],
    seconds: 620,
    slow: true,
    fixtures: ['jobs/mixed-results.yaml'],
    faults: [endingLater(-40, { name: 'the delay has no cap', breaks: judgement, shows: /to be less than/ })],
  },
  async ({ given, verify, create, all, shortcut, controls }) => {
    shortcut('Seven pods fail at once, instead of one after another.');
    const pods = all(Pod);
    const job = await create(Job, 'my-pod', {
      spec: { parallelism: failures, completions: failures, backoffLimit: 100 },
    });
    const failed = await given('seven pods fail', () => eventually(pods, allFailed));
    const last = await given('their order is on record', async () => reportedLast(await history(pods)));

    await given('the Job bides its time', () => stays(job, { status: { succeeded: undefined } }, { during: quietMs }));

    await verify(judgement, async () => {
      await eventually(pods, atLeast<Pod>(failed.length + 1), {
        within: windowMs,
        control: controls.jobController,
      });
      const waited = secondsBetween(last, pods.everyMember[failed.length]);
      expect(waited, 'seconds before the retry').toBeGreaterThanOrEqual(599);
      expect(waited, 'seconds before the retry').toBeLessThan(639);
    });
  },
);
