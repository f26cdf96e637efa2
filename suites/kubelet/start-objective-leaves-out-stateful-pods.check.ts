import { check, eventually, expect, gone, stubCsi } from 'kube-relapse';
import { boundClaim, onTheStub, runningPod } from '../csi/stub-volumes.ts';
import { kubernetesPull } from '../reports.ts';
import { kubeletApi, type KubeletApi } from './kubelet-api.ts';

const judgement = 'the metric has left a pod out';

async function countStarts(kubelet: KubeletApi): Promise<{ all: number; leftOut: number }> {
  const series = await kubelet.series('metrics', 'kubelet_pod_start_');
  const count = (metric: string): number =>
    series.find(({ name }) => name === `kubelet_pod_start_${metric}_duration_seconds_count`)?.value ?? 0;
  return { all: count('total'), leftOut: count('total') - count('sli') };
}

export default check(
  {
    id: 'kubelet/start-objective-leaves-out-stateful-pods',
    rule: 'kubelet_pod_start_sli_duration_seconds does not count a pod that mounts a claim, as its definition says.',
    reports: [kubernetesPull(131950)],
    seconds: 10,
    ...onTheStub,
    needs: [stubCsi, kubeletApi],
    knownBugs: [{ bug: 'kubernetes#131950', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, use, shortcut } = scene;
    shortcut("The metric names no pod, so its count is compared with that of all the node's starts.");
    const kubelet = use(kubeletApi);
    await boundClaim(scene);
    const pod = await runningPod(scene);
    // The kubelet counts a start when its own watch shows the pod running, which is before it shows the deletion.
    await pod.delete();
    await given('the kubelet has seen it run', () => eventually(pod, gone));

    // A pod that starts during a scrape can be in one count and not yet in the other.
    const scrapes = await given('the starts are counted three times', async () => [
      await countStarts(kubelet),
      await countStarts(kubelet),
      await countStarts(kubelet),
    ]);
    await given('there are some', () => expect(scrapes[0]?.all).toBeGreaterThan(0));

    const [, leftOut] = scrapes.map((one) => one.leftOut).toSorted((one, other) => one - other);
    await verify(judgement, () => expect(leftOut, 'the pods left out').toBeGreaterThan(0), {
      signature: () => leftOut === 0,
    });
  },
);
