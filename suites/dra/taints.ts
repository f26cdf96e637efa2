import {
  eventually,
  expect,
  gone,
  Inconclusive,
  matches,
  Pod,
  ResourceSlice,
  type Control,
  type Scene,
  type Watched,
} from 'kube-relapse';
import { addNode, onExtraNodes } from '../scheduling/extra-nodes.ts';
import { hasNode } from '../scheduling/idle-pods.ts';
import { allocated, ask, claimFrom, devicesGiven, driverName, publish, untilSchedulerKnows } from './devices.ts';
import { taintRules, type TaintRule } from './features.ts';

type Selector = TaintRule['spec']['deviceSelector'];

export function addRule(scene: Scene, key: string, deviceSelector: Selector): Promise<TaintRule> {
  const spec = { deviceSelector, taint: { key, effect: 'NoSchedule' } };
  return scene.send<TaintRule>({ ...scene.use(taintRules), metadata: { name: scene.uniqueName('relapse') }, spec });
}

export const rulesAreThere = 'the rules are there';
export const isSpared = 'the pod gets a device that no rule selects';

/** Judges that a rule with this selector leaves the check's devices alone. */
export async function verifySpared(scene: Scene, selector: Selector): Promise<void> {
  const { given, verify } = scene;
  const node = await given('there is a node', () => addNode(scene));
  const onIt = onExtraNodes(scene);
  await publish(scene, 'trio', { nodes: [node.name] });
  await untilSchedulerKnows(scene, onIt);
  await given(rulesAreThere, async () => {
    await addRule(scene, 'kube-relapse.io/stray', selector);
    // A pod that is kept off the first device shows that the scheduler has heard of both rules.
    await addRule(scene, 'kube-relapse.io/broken', { driver: driverName(scene, 'gpu'), device: 'a' });
  });
  await given('the scheduler has had time for them', scene.controls.scheduler);

  const devices = await given('it has tried the pod', async () => devicesGiven(await ask(scene, 'one', onIt)));
  if (devices.includes('a')) throw new Inconclusive('the scheduler had not yet heard of the rules');

  const tolerant = await given('and one that tolerates the taint', async () =>
    devicesGiven(await ask(scene, 'tolerant', onIt)),
  );
  await verify(isSpared, () => expect(devices, "the claim's devices").toHaveLength(1), {
    signature: () => devices.length === 0 && tolerant.length === 1,
  });
}

export const isEvicted = 'the pod is evicted';

function taintPair({ manifest }: Scene, slices: Watched<ResourceSlice>[]): Promise<unknown> {
  const taints = [{ key: 'kube-relapse.io/broken', effect: 'NoExecute' }];
  const devices = manifest(ResourceSlice, 'pair').spec.devices?.map(({ name }) => ({ name, taints }));
  return Promise.all(slices.map((slice) => slice.patch({ spec: { pool: { generation: 2 }, devices } })));
}

/** Gives a pod a device of another driver, and resolves to a control in which a taint evicts that pod. */
async function laterEviction(scene: Scene): Promise<Control> {
  const name = 'later';
  const slices = await publish(scene, 'pair', { as: name });
  const requests = [{ name, exactly: { deviceClassName: name } }];
  const later = await ask(scene, claimFrom(scene, 'one', { metadata: { name }, spec: { devices: { requests } } }));
  await allocated(later);
  return async () => {
    await taintPair(scene, slices);
    await eventually(later.pod, gone);
  };
}

/** Taints every device of the `pair`, one of which this pod has, and judges that the pod goes. */
export async function verifyEvicted(scene: Scene, slices: Watched<ResourceSlice>[], pod: Watched<Pod>): Promise<void> {
  const { given, verify } = scene;
  await given('the pod has a device', () => eventually(pod, hasNode));
  const witness = await ask(scene, claimFrom(scene, 'one', { metadata: { name: 'witness' } }));
  await given('a pod with a claim has the other', () => allocated(witness));
  const control = await given("a third has another driver's device", () => laterEviction(scene));

  await taintPair(scene, slices);

  await given('the pod with a claim is evicted', () => eventually(witness.pod, gone));
  const untouched = {
    metadata: { deletionTimestamp: undefined },
    status: { extendedResourceClaimStatus: { resourceClaimName: expect.any(String) } },
  };
  await verify(isEvicted, () => eventually(pod, gone, { control }), {
    signature: ({ value }) => matches(value as Pod, untouched),
    judgesDisruption: 'DeletionByDeviceTaintManager',
  });
}
