import { check, condition, empty, eventually, expect, Job, Pod } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'its status shows it running again';

export default check(
  {
    id: 'jobs/resumed-job-status-follows',
    rule: 'A Job that ran, was suspended and is resumed shows Suspended=False and a new start time.',
    reports: [kubernetesIssue(134521)],
    seconds: 10,
    knownBugs: [{ bug: 'kubernetes#134521', breaks: judgement }],
  },
  async ({ given, verify, create, all, controls }) => {
    const job = await create(Job, 'resumable');
    const first = await given('the Job runs', () => eventually(job, { status: { ready: 1 } }));
    await job.patch({ spec: { suspend: true } });
    await given('it is suspended', () => eventually(job, condition('Suspended')));
    await given('its pod is gone', () => eventually(all(Pod), empty));

    await job.patch({ spec: { suspend: false } });

    const resumed = { status: { ...condition('Suspended', 'False').status, active: 1 } };
    await verify(
      judgement,
      async () => {
        const { status } = await eventually(job, resumed, { control: controls.jobController });
        expect(Date.parse(status?.startTime ?? ''), 'the start time').toBeGreaterThan(
          Date.parse(first.status?.startTime ?? ''),
        );
      },
      { signature: () => job.is(condition('Suspended')) },
    );
  },
);
