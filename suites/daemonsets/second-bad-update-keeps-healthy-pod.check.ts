import { atLeast, check, condition, empty, eventually, Pod, stays, timeouts, twoNodes } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { markAvailable, podAt, podsAt, version } from '../workload-pods.ts';
import { writesPodStatus } from '../workload-status.ts';
import { agentOn } from './placement.ts';

const judgement = 'the last healthy pod stays';

export default check(
  {
    id: 'daemonsets/second-bad-update-keeps-healthy-pod',
    rule: 'Updates of a DaemonSet that never turn Ready take down no more than maxUnavailable pods, however many follow.',
    reports: [kubernetesIssue(123232)],
    seconds: 5,
    needs: [twoNodes, writesPodStatus],
    fixtures: ['daemonsets/agent.yaml'],
    knownBugs: [{ bug: 'kubernetes#123232', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, all, use, controls } = scene;
    const agent = await agentOn(scene, use(twoNodes));
    await given('it has a pod for each node', async () => markAvailable(scene, ...(await podsAt(scene, 1, 2))));
    await given('both are available', () => eventually(agent, { status: { numberAvailable: 2 } }));
    await agent.patch({ spec: { template: version(2) } });
    const oneDown = { status: { currentNumberScheduled: 2, updatedNumberScheduled: 1, numberAvailable: 1 } };
    await given('a bad update takes down one', () => eventually(agent, oneDown));

    await agent.patch({ spec: { template: version(3) } });

    await given('a second bad update is rolled out', () => podAt(scene, 3));
    const original = all(Pod, version(1));
    const window = { during: timeouts.event, control: controls.daemonSetController };
    await verify(judgement, () => stays(original, atLeast<Pod>(1, condition('Ready')), window), {
      signature: () => original.is(empty),
    });
  },
);
