import { check, condition, never } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { expandedByController, withExpansion } from './expansion.ts';

const judgement = 'the claim gets no NodeResizeError';

export default check(
  {
    id: 'csi/shared-volume-gets-no-resize-error',
    rule: 'A ReadWriteMany claim whose driver does not expand on nodes gets no NodeResizeError when it has grown.',
    reports: [kubernetesIssue(131381)],
    seconds: 12,
    ...withExpansion,
    knownBugs: [{ bug: 'kubernetes#131381', breaks: judgement }],
  },
  async (scene) => {
    const { claim, control } = await expandedByController(scene, { driver: 'plain', accessMode: 'ReadWriteMany' });

    await scene.verify(judgement, () => never(claim, condition('NodeResizeError'), { control }), {
      signature: () =>
        claim.latest.status?.conditions?.some(({ message }) => message?.includes('NodeExpand is not supported')) ===
        true,
    });
  },
);
