import { check, extraNodes } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { clearingPods } from './extra-nodes.ts';
import { idlePodFixture } from './idle-pods.ts';
import { goesToEmptierNode, load, verifyEmptierIsChosen } from './scoring.ts';

export default check(
  {
    id: 'scheduling/best-effort-pod-goes-to-emptier-node',
    rule: 'A pod with no requests goes to the emptier node, not to the one whose CPU and memory are more evenly used.',
    reports: [kubernetesIssue(129138)],
    seconds: 2,
    fixtures: [idlePodFixture],
    needs: [extraNodes],
    spare: 'control plane',
    leaveUnset: ['nodeSelector', 'resources'],
    knownBugs: [{ bug: 'kubernetes#129138', breaks: goesToEmptierNode }],
  },
  // For room they score 40 and 57. For balance, which such a pod cannot change, they would score 100 and 62.
  clearingPods((scene) => verifyEmptierIsChosen(scene, { fuller: load(12, 12), emptier: load(16, 1) })),
);
