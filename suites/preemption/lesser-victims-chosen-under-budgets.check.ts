import { check, eventually, expect, Pod, PodDisruptionBudget, state, twoNodes, type Node } from 'kube-relapse';
import { hostnameLabel, hostnameOf, onNode } from '../nodes.ts';
import { kubernetesPull } from '../reports.ts';
import { awayFrom } from '../scheduling/constraints.ts';
import { idlePod, idlePodFixture, placed } from '../scheduling/idle-pods.ts';
import { lowestPriorities, priority } from './priorities.ts';

const judgement = 'the pods of middle rank make way';
const twoLeft = state('down to two', (pods: Pod[]) => pods.length === 2);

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
    const { given, verify, use, create, all, place } = scene;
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
    await place.create(idlePod(scene, 'preemptor', { affinity, ...(await priority(scene, 1000)) }));

    // Not the preemptor's binding, which a race of its own can delay by minutes from 1.33 on.
    const spared = await given('one of the nodes is cleared for a pod that shuns all four', () =>
      eventually(all(Pod, { metadata: { labels: { app: 'victim' } } }), twoLeft),
    );
    const names = spared.map(({ metadata }) => metadata.name ?? '').toSorted();
    await verify(judgement, () => expect(names).toEqual(['high', 'low']), {
      signature: () => names.join() === 'middle,middle-guarded',
    });
  },
);
