import { check, expect, Pod, replay } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { containerNames, endedPod } from './mixed-results.ts';

export default check(
  {
    id: 'pods/phase-failed-whichever-container-fails',
    rule: "A pod's phase is Failed whichever one of its containers fails.",
    reports: [kubernetesIssue(107713)],
    seconds: 14,
    fixtures: ['pods/mixed-results.yaml'],
    faults: [
      replay(Pod, {
        name: 'the phase follows the first container',
        breaks: 'every pod is Failed',
        shows: /Succeeded/,
        edit({ status }) {
          if (status?.phase === 'Failed' && status.containerStatuses?.[0]?.state?.terminated?.exitCode === 0)
            status.phase = 'Succeeded';
        },
      }),
    ],
  },
  async (scene) => {
    const pods = await Promise.all(containerNames.map((failing) => endedPod(scene, failing)));

    const phases = pods.map(({ latest }) => latest.status?.phase);

    await scene.verify('every pod is Failed', () =>
      expect(phases, "the pods' phases").toEqual(['Failed', 'Failed', 'Failed', 'Failed']),
    );
  },
);
