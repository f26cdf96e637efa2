import { attempt, check, expect, HorizontalPodAutoscaler } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'it is refused without the apiVersion';

export default check(
  {
    id: 'autoscaling/target-without-group-refused',
    rule: 'An autoscaler that names a Deployment without its apiVersion, and so could never find it, is refused.',
    reports: [kubernetesIssue(60511)],
    seconds: 1,
    fixtures: ['autoscaling/object-metric.yaml'],
    knownBugs: [{ bug: 'kubernetes#60511', breaks: judgement }],
  },
  async ({ given, verify, send, manifest }) => {
    await given('a whole autoscaler is accepted', () =>
      send(manifest(HorizontalPodAutoscaler, 'web'), { dryRun: true }),
    );
    const groupless = manifest(HorizontalPodAutoscaler, 'web', { spec: { scaleTargetRef: { apiVersion: null } } });

    const creation = await attempt(() => send(groupless, { dryRun: true }));

    await given('the server answers', () => expect(creation.outcome).not.toBe('dropped'));
    const message = expect.stringContaining('spec.scaleTargetRef.apiVersion');
    await verify(judgement, () => expect(creation).toEqual({ outcome: 'refused', status: 422, message }), {
      signature: () => creation.outcome === 'accepted',
    });
  },
);
