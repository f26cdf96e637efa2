import { check, eventually, expect, Pod, usableNodes } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';

const judgement = 'it still has its QoS class';

export default check(
  {
    id: 'kubelet/rejected-pod-keeps-qos-class',
    rule: 'A pod that its kubelet rejects keeps its QoS class.',
    reports: [kubernetesPull(128083)],
    seconds: 2,
    needs: [usableNodes],
    knownBugs: [{ bug: 'kubernetes#128083', breaks: judgement }],
  },
  async ({ given, verify, create, use }) => {
    const [node] = use(usableNodes);
    const pod = await create(Pod, 'misplaced', { spec: { nodeName: node.metadata.name } });
    const { status } = await given('the kubelet rejects a pod whose selector it does not match', () =>
      eventually(pod, { status: { phase: 'Failed', reason: 'NodeAffinity' } }),
    );
    const atFirst = pod.seen[0]?.status?.qosClass;
    await given('the pod was created with a class', () => expect(atFirst).toBeDefined());

    await verify(judgement, () => expect(status?.qosClass, 'status.qosClass').toBe(atFirst), {
      signature: () => status?.qosClass === undefined,
    });
  },
);
