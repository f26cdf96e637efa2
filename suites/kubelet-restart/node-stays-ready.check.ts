import { check, condition, expect, kubeletRestart, matches, never, Node } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { restartedNode } from './node-reports.ts';

const judgement = 'the node is never NotReady for want of a look at the runtime';
const tooEarly = condition('Ready', 'False', {
  reason: 'KubeletNotReady',
  message: expect.stringMatching(/container runtime (status check may not have completed|is down)/) as string,
});

export default check(
  {
    id: 'kubelet-restart/node-stays-ready',
    rule: 'A restarted kubelet does not report its node NotReady merely because it has yet to look at the runtime.',
    reports: [kubernetesIssue(124397)],
    seconds: 14,
    fixtures: ['kubelet-restart/resident.yaml'],
    needs: [kubeletRestart],
    knownBugs: [{ bug: 'kubernetes#124397', breaks: judgement }],
  },
  async (scene) => {
    const { node } = await restartedNode(scene);

    const unchecked = condition('Ready', 'False', {
      message: expect.stringContaining('may not have completed') as string,
    });
    await scene.verify(judgement, () => never(node, tooEarly), {
      signature: ({ value }) => matches(value as Node, unchecked),
    });
  },
);
