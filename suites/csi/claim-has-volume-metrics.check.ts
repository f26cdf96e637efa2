import { check, eventually, state, stubCsi } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { kubeletStats } from './kubelet-stats.ts';
import { boundClaim, onTheStub, runningPod } from './stub-volumes.ts';

const judgement = "the kubelet's metrics have the claim";
const stockMeasuringMs = 180_000;

const askedForStats = state('asked for statistics', (made: string[]) => made.includes('NodeGetVolumeStats succeeded'));

export default check(
  {
    id: 'csi/claim-has-volume-metrics',
    rule: 'The kubelet publishes kubelet_volume_stats metrics for a mounted claim that it has measured.',
    reports: [kubernetesIssue(133847)],
    seconds: 20,
    ...onTheStub,
    needs: [stubCsi, kubeletStats],
    knownBugs: [{ bug: 'kubernetes#133847', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, read, namespace } = scene;
    const stats = scene.use(kubeletStats);
    const { calls } = await boundClaim(scene, { driver: 'disk' });
    await runningPod(scene);
    await given('the kubelet measures the volume', () =>
      eventually(calls, askedForStats, { within: stockMeasuringMs }),
    );

    const hasOurs = state("a list with the check's namespace", (namespaces: string[]) =>
      namespaces.includes(namespace),
    );
    const summary = read('the namespaces of the claims in the summary', () => stats.inSummary());
    const control = (): Promise<unknown> => summary.now().then(() => eventually(summary, hasOurs));
    await given("the kubelet's summary has the claim", () => eventually(summary, hasOurs));

    const metrics = read('the namespaces of the claims in the metrics', () => stats.inMetrics());
    await verify(judgement, () => eventually(metrics, hasOurs, { control }), {
      signature: () => metrics.latest.length === 0,
    });
  },
);
