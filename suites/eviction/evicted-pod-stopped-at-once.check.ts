import { atLeast, check, eventually, phase, Pod, timeouts } from 'kube-relapse';
import { onNode } from '../nodes.ts';
import { kubernetesIssue } from '../reports.ts';
import { evicted, meteredNode } from './storage-limits.ts';

const judgement = 'it is stopped well within its grace period';

export default check(
  {
    id: 'eviction/evicted-pod-stopped-at-once',
    rule: 'A pod that is evicted for passing its ephemeral-storage limit is stopped at once, whatever its grace period.',
    reports: [kubernetesIssue(115819)],
    seconds: 22,
    needs: [meteredNode],
    knownBugs: [{ bug: 'kubernetes#115819', breaks: judgement }],
  },
  async ({ given, verify, create, events, use, controls }) => {
    const pod = await create(Pod, 'stubborn', { spec: onNode(use(meteredNode)) });
    const overruns = events(pod, 'ExceededGracePeriod');

    await given('the kubelet begins to evict a pod that ignores TERM', () =>
      eventually(events(pod, 'Evicted'), atLeast(1)),
    );

    await verify(
      judgement,
      () => eventually(pod, evicted, { within: timeouts.kubelet, control: controls.kubeletOf(pod) }),
      { signature: () => pod.is(phase('Running')) && overruns.is(atLeast(1)) },
    );
  },
);
