import { check } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { crdIsAccepted, overBudget, verifyCrdIsAccepted } from './acceptance.ts';

export default check(
  {
    id: 'cel/int-or-string-cost-bounded',
    rule: 'maxLength bounds the estimated cost of a rule on an int-or-string field, as it does on a string.',
    reports: [kubernetesPull(132837)],
    seconds: 1,
    knownBugs: [{ bug: 'kubernetes#132837', breaks: crdIsAccepted }],
  },
  (scene) => verifyCrdIsAccepted(scene, { bugSays: overBudget }),
);
