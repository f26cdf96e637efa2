import { check, Pod, replay } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { onTheStub } from './stub-volumes.ts';
import { podStarts, verifyPodStarts } from './two-mounts.ts';

export default check(
  {
    id: 'csi/claim-in-two-volumes-starts',
    rule: 'A pod starts that names one claim in two of its volumes.',
    reports: [kubernetesIssue(127004)],
    seconds: 50,
    ...onTheStub,
    knownBugs: [
      {
        bug: 'kubernetes#127004',
        breaks: podStarts,
        twin: 'csi/claim-mounted-twice-starts',
        lookalike: replay(Pod, {
          name: 'the container waits for another reason',
          breaks: podStarts,
          shows: /CreateContainerError/,
          edit({ status }) {
            for (const { state } of status?.containerStatuses ?? [])
              if (state?.waiting) state.waiting.reason = 'CreateContainerError';
          },
        }),
      },
    ],
  },
  (scene) => verifyPodStarts(scene, ['data', 'again']),
);
