import { check, eventually, expect, gone, Pod, timeouts } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { kubernetesIssue } from '../reports.ts';

const firstSidecarRuns = { status: { initContainerStatuses: [{ name: 'first', state: { running: {} } }] } };

export default check(
  {
    id: 'kubelet/sidecar-stops-when-next-never-started',
    rule: 'Deleting a pod signals its running sidecar, even if a later sidecar has never started.',
    reports: [kubernetesIssue(125880)],
    seconds: 8,
    needs: [sidecars],
    knownBugs: [{ bug: 'kubernetes#125880', breaks: 'the pod goes well within its grace period' }],
  },
  async ({ given, verify, create, read, controls }) => {
    const pod = await create(Pod, 'sidecars');
    await given('the first sidecar runs', () => eventually(pod, firstSidecarRuns));
    const log = read('its log', () => pod.logs('first'));
    await given('it is ready to take TERM', () => eventually(log, expect.stringContaining('trapped')));

    await pod.delete();

    await verify(
      'the pod goes well within its grace period',
      () => eventually(pod, gone, { within: timeouts.kubelet, control: controls.kubeletOf(pod) }),
      { signature: () => pod.is(firstSidecarRuns) },
    );
  },
);
