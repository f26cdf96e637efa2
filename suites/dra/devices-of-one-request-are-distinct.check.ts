import { check, replay, ResourceClaim } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { allDiffer, distinctFixtures, verifyDistinct } from './distinct.ts';
import { comparedAttributes, consumableCapacity } from './features.ts';

export default check(
  {
    id: 'dra/devices-of-one-request-are-distinct',
    rule: 'The devices of one request all differ in an attribute that the claim wants distinct.',
    reports: [kubernetesIssue(140438)],
    seconds: 4,
    fixtures: distinctFixtures,
    needs: [consumableCapacity, comparedAttributes],
    knownBugs: [
      {
        bug: 'kubernetes#140438',
        breaks: allDiffer,
        twin: 'dra/devices-of-several-requests-are-distinct',
        lookalike: replay(ResourceClaim, {
          name: 'the claim gets too few devices',
          breaks: allDiffer,
          shows: /cards/,
          edit({ status }) {
            status?.allocation?.devices?.results?.splice(2);
          },
        }),
      },
    ],
  },
  (scene) => verifyDistinct(scene, 'one-request'),
);
