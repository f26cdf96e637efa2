import { check, extraNodes } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { kubernetesIssue } from '../reports.ts';
import { clearingPods } from './extra-nodes.ts';
import { idlePodFixture } from './idle-pods.ts';
import { goesToEmptierNode, load, verifyEmptierIsChosen } from './scoring.ts';

export default check(
  {
    id: 'scheduling/sidecar-requests-count-in-score',
    rule: "When it looks for the emptier node, the scheduler adds a sidecar's requests to those of the other containers.",
    reports: [kubernetesIssue(127868)],
    seconds: 2,
    fixtures: [idlePodFixture],
    needs: [extraNodes, sidecars],
    spare: 'control plane',
    leaveUnset: ['nodeSelector', 'resources'],
    knownBugs: [{ bug: 'kubernetes#127868', breaks: goesToEmptierNode }],
  },
  clearingPods((scene) => {
    const { containers } = load(8, 8);
    const initContainers = [{ ...containers?.[0], name: 'sidecar', restartPolicy: 'Always' }];
    return verifyEmptierIsChosen(scene, { fuller: { containers, initContainers }, emptier: load(12, 12) });
  }),
);
