import { check, eventually, expect, Pod } from 'kube-relapse';
import { onNode } from '../nodes.ts';
import { kubernetesPull } from '../reports.ts';
import { container } from './container-states.ts';
import { kubeletApi, nativeHistograms } from './kubelet-api.ts';

const judgement = 'the histogram has buckets';

export default check(
  {
    id: 'kubelet/probe-durations-have-buckets',
    rule: "The kubelet's histogram of probe durations has classic buckets, also when native histograms are on.",
    reports: [kubernetesPull(144156)],
    seconds: 6,
    needs: [kubeletApi, nativeHistograms],
    knownBugs: [{ bug: 'kubernetes#144156', breaks: judgement }],
  },
  async ({ given, verify, create, use, namespace }) => {
    const kubelet = use(kubeletApi);
    const pod = await create(Pod, 'probed', { spec: onNode(kubelet.node) });
    await given('a container passes its probe', () => eventually(pod, container('main', { ready: true })));

    const bounds = await given('the kubelet has timed the probe', async () => {
      const buckets = await kubelet.series('metrics/probes', 'prober_probe_duration_seconds_bucket');
      const ours = buckets.filter(({ labels }) => labels.namespace === namespace && labels.container === 'main');
      expect(ours.length, "the count of the container's series").toBeGreaterThan(0);
      return ours.map(({ labels }) => labels.le);
    });

    await verify(judgement, () => expect(bounds.length, 'the count of buckets').toBeGreaterThan(1), {
      signature: () => bounds.join() === '+Inf',
    });
  },
);
