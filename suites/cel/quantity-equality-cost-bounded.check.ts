import { check } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { crdIsAccepted, overBudget, verifyCrdIsAccepted } from './acceptance.ts';

export default check(
  {
    id: 'cel/quantity-equality-cost-bounded',
    rule: 'A rule that compares two quantities with == is within the cost budget.',
    reports: [kubernetesPull(126359)],
    seconds: 1,
    knownBugs: [{ bug: 'kubernetes#126359', breaks: crdIsAccepted }],
  },
  (scene) => verifyCrdIsAccepted(scene, { bugSays: overBudget }),
);
