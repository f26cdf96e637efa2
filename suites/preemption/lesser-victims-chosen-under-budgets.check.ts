import { check, eventually, expect, PodDisruptionBudget, twoNodes, type Node } from 'kube-relapse';
import { hostnameLabel, hostnameOf, onNode } from '../nodes.ts';
import { kubernetesPull } from '../reports.ts';
import { awayFrom } from '../scheduling/constraints.ts';
import { idlePod, idlePodFixture, placed } from '../scheduling/idle-pods.ts';
import { lowestPriorities, priority } from './priorities.ts';

const judgement = 'the pods of middle rank make way';

export default check(
  {
    id: 'preemption/lesser-victims-chosen-under-budgets',
    rule: 'Of two nodes where preemption breaks a budget equally, the one whose most important victim matters less is chosen.',
    reports: [kubernetesPull(128307)],
    seconds: 4,
    fixtures: [idlePodFixture],
    needs: [twoNodes, lowestPriorities],
    knownBugs: [{ bug: 'kubernetes#128307', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, use, create } = scene;
    const [mixed, middling] = use(twoNodes);
    const budget = await create(PodDisruptionBudget, 'guarded');
    const victim = async (name: string, node: Node, rank: number, guarded: boolean): Promise<unknown> =>
      placed(
        scene,
        idlePod(
          scene,
          name,
          { ...onNode(node), ...(await priority(scene, rank)) },
          { app: 'victim', guarded: String(guarded) },
        ),
      );
    await given('each node has a guarded pod and another', () =>
      Promise.all([
        victim('low', mixed, 1, true),
        victim('high', mixed, 100, false),
        victim('middle-guarded', middling, 10, true),
        victim('middle', middling, 10, false),
      ]),
    );
    await given('the budget allows no disruption', () =>
      eventually(budget, { status: { expectedPods: 2, disruptionsAllowed: 0 } }),
    );

    const matchExpressions = [{ key: hostnameLabel, operator: 'In', values: [mixed, middling].map(hostnameOf) }];
    const nodeAffinity = {
      requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions }] },
    };
    const affinity = { ...awayFrom('victim').affinity, nodeAffinity };
    const { latest: preemptor } = await given('a pod that needs one of the nodes to itself gets one', async () =>
      placed(scene, idlePod(scene, 'preemptor', { affinity, ...(await priority(scene, 1000)) })),
    );

    await verify(judgement, () => expect(preemptor.spec?.nodeName).toBe(middling.metadata.name), {
      signature: ({ value }) => value === mixed.metadata.name,
    });
  },
);
