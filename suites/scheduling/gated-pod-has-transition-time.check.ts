import { check, expect, Pod } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'the condition has a transition time';

export default check(
  {
    id: 'scheduling/gated-pod-has-transition-time',
    rule: 'The PodScheduled condition of a gated pod says since when it has held.',
    reports: [kubernetesIssue(122164)],
    seconds: 1,
    knownBugs: [{ bug: 'kubernetes#122164', breaks: judgement }],
  },
  async ({ given, verify, send, manifest }) => {
    const { status } = await send(manifest(Pod, 'gated'), { dryRun: true });
    const scheduled = status?.conditions?.find(({ type }) => type === 'PodScheduled');

    await given('the pod is gated', () => expect(scheduled?.reason).toBe('SchedulingGated'));
    await verify(
      judgement,
      () => expect(scheduled?.lastTransitionTime, 'lastTransitionTime').toEqual(expect.any(String)),
      {
        signature: () => scheduled?.lastTransitionTime === null,
      },
    );
  },
);
