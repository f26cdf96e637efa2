import { expect, Unmet, type Scene } from 'kube-relapse';
import { hostnameLabel } from '../nodes.ts';
import { addNode, onExtraNodes } from './extra-nodes.ts';
import { asking, idlePod, placed, type Spec } from './idle-pods.ts';

export const goesToEmptierNode = 'a new pod goes to the emptier node';

type Side = 'fuller' | 'emptier';

/** What one pod on each of two equal nodes asks for. */
type Loads = Record<Side, Spec>;

/** A load in cores and GiB, of which a node has 20 each. */
export function load(cores: number, gibibytes: number): ReturnType<typeof asking> {
  return asking({ cpu: String(cores), memory: `${gibibytes}Gi` });
}

/** Loads a fresh pair of nodes, and resolves to the one that the scheduler picks for a pod that asks for nothing. */
async function choiceBetween(scene: Scene, pair: string, loads: Loads): Promise<Side> {
  const loadedNode = async (side: Side): Promise<string> => {
    const { name } = await addNode(scene, { labels: { pair } });
    await placed(
      scene,
      idlePod(scene, `${pair}-${side}`, { ...loads[side], ...onExtraNodes(scene, { [hostnameLabel]: name }) }),
    );
    return name;
  };
  const [fuller] = await Promise.all([loadedNode('fuller'), loadedNode('emptier')]);
  const { latest: newcomer } = await placed(scene, idlePod(scene, `${pair}-newcomer`, onExtraNodes(scene, { pair })));
  if (newcomer.status?.qosClass !== 'BestEffort')
    throw new Unmet('the cluster gives every pod requests', 'Exempt the namespaces of the run from default requests.');
  return newcomer.spec?.nodeName === fuller ? 'fuller' : 'emptier';
}

export async function verifyEmptierIsChosen(scene: Scene, loads: Loads): Promise<void> {
  await scene.given('the scheduler prefers the emptier of two plainly loaded nodes', async () => {
    if ((await choiceBetween(scene, 'plain', { fuller: load(16, 16), emptier: load(12, 12) })) === 'fuller')
      throw new Unmet('the scheduler packs pods onto the fuller node', 'Use a profile that scores by LeastAllocated.');
  });
  const choice = await scene.given('it has chosen between the two nodes in question', () =>
    choiceBetween(scene, 'judged', loads),
  );
  await scene.verify(goesToEmptierNode, () => expect(choice, 'the node that was chosen').toBe('emptier'), {
    signature: ({ value }) => value === 'fuller',
  });
}
