import { check } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { crdIsAccepted, overBudget, verifyCrdIsAccepted } from './acceptance.ts';

export default check(
  {
    id: 'cel/mapped-list-cost-bounded',
    rule: 'A rule that walks the result of map() over a short list is within the cost budget.',
    reports: [kubernetesPull(123562)],
    seconds: 1,
    knownBugs: [{ bug: 'kubernetes#123562', breaks: crdIsAccepted }],
  },
  (scene) => verifyCrdIsAccepted(scene, { bugSays: overBudget }),
);
