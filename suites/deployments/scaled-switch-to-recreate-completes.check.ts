import { check, condition, Deployment, eventually, fault } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { allReplaced, halfWay, verifySwitchToRecreate } from './strategy-change.ts';

export default check(
  {
    id: 'deployments/scaled-switch-to-recreate-completes',
    rule: 'A Deployment that is scaled and switched to Recreate during a rolling update replaces all its pods.',
    reports: [kubernetesIssue(125568)],
    seconds: 18,
    fixtures: ['deployments/web.yaml'],
    knownBugs: [
      {
        bug: 'kubernetes#125568',
        breaks: allReplaced,
        twin: 'deployments/switch-to-recreate-completes',
        lookalike: fault({
          name: 'the Deployment is paused',
          breaks: allReplaced,
          shows: /updatedReplicas"?: 1/,
          after: halfWay,
          async inject({ watch }) {
            const deployment = watch(Deployment, 'web');
            await deployment.patch({ spec: { paused: true } });
            await eventually(deployment, condition('Progressing', 'Unknown'));
          },
        }),
      },
    ],
  },
  (scene) => verifySwitchToRecreate(scene, 3),
);
