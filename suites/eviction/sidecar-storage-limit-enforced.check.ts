import { check, Pod, replay } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { podLogs } from '../pods/access.ts';
import { kubernetesIssue } from '../reports.ts';
import { meteredNode, podIsEvicted, verifyEvictedFor } from './storage-limits.ts';

export default check(
  {
    id: 'eviction/sidecar-storage-limit-enforced',
    rule: 'A pod is evicted when its sidecar passes its own ephemeral-storage limit.',
    reports: [kubernetesIssue(138371)],
    seconds: 85,
    fixtures: ['eviction/writers.yaml'],
    needs: [sidecars, meteredNode, podLogs],
    knownBugs: [
      {
        bug: 'kubernetes#138371',
        breaks: podIsEvicted,
        twin: 'eviction/container-storage-limit-enforced',
        lookalike: replay(Pod, {
          name: 'the node loses track of the pod',
          breaks: podIsEvicted,
          shows: /Unknown/,
          edit({ metadata, status }) {
            if (metadata.name === 'sidecar-writes' && status?.phase === 'Running') status.phase = 'Unknown';
          },
        }),
      },
    ],
  },
  (scene) => verifyEvictedFor(scene, 'sidecar'),
);
