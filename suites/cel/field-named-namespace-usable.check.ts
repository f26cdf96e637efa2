import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { crdIsAccepted, verifyCrdIsAccepted } from './acceptance.ts';

export default check(
  {
    id: 'cel/field-named-namespace-usable',
    rule: 'A rule can refer to a field called namespace by that name.',
    reports: [kubernetesIssue(122777)],
    seconds: 1,
    knownBugs: [{ bug: 'kubernetes#122777', breaks: crdIsAccepted }],
  },
  (scene) => verifyCrdIsAccepted(scene, { bugSays: "undefined field 'namespace'" }),
);
