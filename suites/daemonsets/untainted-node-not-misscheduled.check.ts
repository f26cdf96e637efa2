import { check, eventually, expect, extraNodes, gone, Node, stays, timeouts } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { markReady, podAt } from '../workload-pods.ts';
import { writesPodStatus } from '../workload-status.ts';
import { agentBoundTo } from './placement.ts';

const judgement = 'the pod no longer counts as misscheduled';

const misscheduled = { status: { numberMisscheduled: 1, desiredNumberScheduled: 0 } };

export default check(
  {
    id: 'daemonsets/untainted-node-not-misscheduled',
    rule: 'A DaemonSet stops counting a pod as misscheduled when the taint that it did not tolerate is removed.',
    reports: [kubernetesIssue(132459)],
    seconds: 6,
    needs: [extraNodes, writesPodStatus],
    spare: 'control plane',
    fixtures: ['daemonsets/agent.yaml'],
    knownBugs: [{ bug: 'kubernetes#132459', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, create, manifest, uniqueName, controls } = scene;
    const control = controls.daemonSetController;
    const taints = manifest(Node, 'joining').spec?.taints ?? [];
    const node = await create(Node, 'joining', { metadata: { name: uniqueName('joining') } });
    const agent = await agentBoundTo(scene, node);
    const pod = await given('it has a pod on a new node', () => podAt(scene, 1));
    await node.patch({ spec: { taints: [...taints, { key: 'example.com/starting', effect: 'NoSchedule' }] } });
    await given('the pod outlasts a taint', () =>
      stays(pod, { spec: { nodeName: node.name } }, { during: timeouts.comeback, control }),
    );
    await markReady(scene, pod);
    await given('it counts as misscheduled', () => eventually(agent, misscheduled));
    await given('the controller comes to rest', () => stays(agent, misscheduled, { during: timeouts.event, control }));
    const { resourceVersion } = pod.latest.metadata;

    await node.patch({ spec: { taints } });

    await verify(judgement, () => eventually(agent, { status: { numberMisscheduled: 0 } }, { control }), {
      signature: () => agent.is(misscheduled),
    });
    await given('no change to the pod prompted a recount', () =>
      expect(pod.latest.metadata.resourceVersion).toBe(resourceVersion),
    );
    // Deleted with its namespace, it would wait for a kubelet.
    await agent.delete();
    await given('the pod goes with the DaemonSet', () => eventually(pod, gone));
  },
);
