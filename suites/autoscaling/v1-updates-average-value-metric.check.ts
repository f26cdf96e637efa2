import { check, fault, HorizontalPodAutoscaler } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { v1Accepts, v2Accepts, verifyUpdateThroughV1 } from './v1-update.ts';

export default check(
  {
    id: 'autoscaling/v1-updates-average-value-metric',
    rule: 'An autoscaler whose object metric targets an average value can be updated through autoscaling/v1.',
    reports: [kubernetesIssue(87733)],
    seconds: 1,
    fixtures: ['autoscaling/object-metric.yaml'],
    knownBugs: [
      {
        bug: 'kubernetes#87733',
        breaks: v1Accepts,
        twin: 'autoscaling/v1-updates-value-metric',
        lookalike: fault({
          name: 'the update is refused for another field',
          breaks: v1Accepts,
          shows: /minReplicas/,
          after: v2Accepts,
          inject: ({ watch }) =>
            watch(HorizontalPodAutoscaler, 'web').patch({ spec: { minReplicas: 8, metrics: null } }),
        }),
      },
    ],
  },
  (scene) => verifyUpdateThroughV1(scene, { type: 'AverageValue', averageValue: '100' }),
);
