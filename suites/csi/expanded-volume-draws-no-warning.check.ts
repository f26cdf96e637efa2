import { atLeast, check, never, timeouts, type Event } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { expandedByController, withExpansion } from './expansion.ts';

const judgement = 'the pod gets no VolumeResizeFailed';

export default check(
  {
    id: 'csi/expanded-volume-draws-no-warning',
    rule: 'A pod gets no VolumeResizeFailed for a volume whose expansion the controller has finished.',
    reports: [kubernetesIssue(131397)],
    seconds: 15,
    ...withExpansion,
    knownBugs: [{ bug: 'kubernetes#131397', breaks: judgement }],
  },
  async (scene) => {
    const { pod, control } = await expandedByController(scene, { driver: 'disk' });

    const warnings = scene.events(pod, 'VolumeResizeFailed');
    await scene.verify(judgement, () => never(warnings, atLeast<Event>(1), { during: timeouts.event, control }), {
      signature: () => warnings.everyMember.some(({ message }) => message?.includes('failed for unknown reason')),
    });
  },
);
