import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { verifyUpdateThroughV1 } from './v1-update.ts';

export default check(
  {
    id: 'autoscaling/v1-updates-value-metric',
    rule: 'An autoscaler whose object metric targets a total value can be updated through autoscaling/v1.',
    reports: [kubernetesIssue(87733)],
    seconds: 1,
    fixtures: ['autoscaling/object-metric.yaml'],
  },
  (scene) => verifyUpdateThroughV1(scene, { type: 'Value', value: '100' }),
);
