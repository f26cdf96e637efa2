import { check, fault } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { patchLastApplied } from './meddling.ts';
import { fieldIsRemoved, selfHealIsOn, verifyFieldIsRemoved } from './removed-fields.ts';

export default check(
  {
    id: 'apply/last-field-removable',
    rule: 'Apply can remove the last field of an object inside a custom resource, and leave that object empty.',
    reports: [kubernetesIssue(117447)],
    seconds: 2,
    fixtures: ['apply/sync-options.yaml'],
    knownBugs: [
      {
        bug: 'kubernetes#117447',
        breaks: fieldIsRemoved,
        twin: 'apply/one-of-two-fields-removable',
        lookalike: fault({
          name: 'another field appears in the object',
          breaks: fieldIsRemoved,
          shows: /prune/,
          after: selfHealIsOn,
          inject: (scene) => patchLastApplied(scene, { spec: { automated: { prune: true } } }),
        }),
      },
    ],
  },
  (scene) => verifyFieldIsRemoved(scene, {}),
);
