import { check } from 'kube-relapse';
import { kubernetesIssue, kubernetesPull } from '../reports.ts';
import { allDiffer, distinctFixtures, verifyDistinct } from './distinct.ts';
import { consumableCapacity } from './features.ts';

export default check(
  {
    id: 'dra/devices-of-several-requests-are-distinct',
    rule: 'The devices of several requests all differ in an attribute that the claim wants distinct.',
    reports: [kubernetesPull(135022), kubernetesIssue(140438)],
    seconds: 4,
    fixtures: distinctFixtures,
    needs: [consumableCapacity],
    knownBugs: [{ bug: 'kubernetes#135022', breaks: allDiffer }],
  },
  (scene) => verifyDistinct(scene, 'three-requests'),
);
