import {
  DeviceClass,
  eventually,
  expect,
  matches,
  ResourceClaim,
  ResourceSlice,
  state,
  type Overrides,
  type Pod,
  type Scene,
  type Watched,
} from 'kube-relapse';
import { hasNode, idlePod, idlePodFixture, turnedDown, type Spec } from '../scheduling/idle-pods.ts';
import { partitions } from './features.ts';

export const deviceFixtures = ['dra/devices.yaml', idlePodFixture];

/** Fixtures call a driver and its class by one short name, such as `gpu`. This is their name on the cluster. */
export function driverName({ namespace }: Scene, short: string): string {
  return `${short}.${namespace}.kube-relapse.io`;
}

interface Offer {
  /** The short name, if not the fixture's. */
  as?: string;
  /** The full name of a driver that a kubelet knows. */
  driver?: string;
  /** Each gets a pool of its own. Without them there is one pool for all nodes, named after the namespace. */
  nodes?: string[];
  deviceClass?: Overrides<DeviceClass['spec']>;
}

/** Publishes a fixture's slice as a driver would, with a class that selects its devices and no others. */
export async function publish(scene: Scene, fixture: string, offer: Offer = {}): Promise<Watched<ResourceSlice>[]> {
  const { manifest, place, uniqueName } = scene;
  scene.shortcut('The devices are made up, in ResourceSlices that the check writes.');
  const { spec } = manifest(ResourceSlice, fixture);
  const name = driverName(scene, offer.as ?? spec.driver);
  const { driver = name, nodes, deviceClass } = offer;
  const selectors = [{ cel: { expression: `device.driver == '${driver}'` } }];
  await scene.send(manifest(DeviceClass, 'class', { metadata: { name }, spec: { ...deviceClass, selectors } }));

  const { devices, sharedCounters } = spec;
  const apart = sharedCounters && scene.use(partitions).countersGoApart;
  const parts = apart ? [{ sharedCounters }, { devices }] : [{ sharedCounters, devices }];
  const slices = (nodes ?? [undefined]).flatMap((nodeName) => {
    const pool = { name: nodeName ?? scene.namespace, generation: 1, resourceSliceCount: parts.length };
    return parts.map((part) => ({ ...part, driver, pool, ...(nodeName ? { nodeName } : { allNodes: true }) }));
  });
  return Promise.all(
    slices.map((one) =>
      place.create<ResourceSlice>({ ...ResourceSlice, metadata: { name: uniqueName('relapse') }, spec: one }),
    ),
  );
}

/** A fixture's claim, with the full names of its classes. */
export function claimFrom(scene: Scene, fixture: string, overrides?: Overrides<ResourceClaim>): ResourceClaim {
  const claim = scene.manifest(ResourceClaim, fixture, overrides);
  for (const { exactly, firstAvailable = [] } of claim.spec.devices?.requests ?? [])
    for (const one of exactly ? [exactly] : firstAvailable)
      one.deviceClassName = driverName(scene, one.deviceClassName);
  return claim;
}

/** The part of a pod's spec that names these claims. */
export function claiming(...names: string[]): Spec {
  return { resourceClaims: names.map((name) => ({ name, resourceClaimName: name })) };
}

export interface Claimant {
  pod: Watched<Pod>;
  claim: Watched<ResourceClaim>;
}

/** Creates a claim, and a pod of the same name that has it. */
export async function ask(scene: Scene, wanted: string | ResourceClaim, spec?: Spec): Promise<Claimant> {
  const claim = await scene.place.create(typeof wanted === 'string' ? claimFrom(scene, wanted) : wanted);
  const pod = await scene.place.create(idlePod(scene, claim.name, { ...claiming(claim.name), ...spec }));
  return { claim, pod };
}

export async function allocated({ pod, claim }: Claimant): Promise<ResourceClaim> {
  await eventually(pod, hasNode);
  return eventually(claim, { status: { allocation: expect.any(Object) } });
}

/**
 * The scheduler hears of slices and classes in the order of their making. Once it has given out a later device, what it
 * first says of a pod is what it means, and no check has to wait for a second try.
 */
export function untilSchedulerKnows(scene: Scene, spec?: Spec): Promise<unknown> {
  return scene.given('the scheduler knows of the devices', async () => {
    await publish(scene, 'pair', { as: 'marker' });
    return allocated(await ask(scene, 'marker', spec));
  });
}

/** Waits for the scheduler's word. Resolves to the claim's devices, or to none if the pod is turned down for this. */
export async function devicesGiven(claimant: Claimant, reason = /cannot allocate all claims/): Promise<string[]> {
  const decided = state(
    `placed, or turned down with ${reason}`,
    (pod: Pod) => matches(pod, hasNode) || matches(pod, turnedDown(reason)),
    ({ status }) => status?.conditions,
  );
  if (!matches(await eventually(claimant.pod, decided), hasNode)) return [];
  const { status } = await allocated(claimant);
  return (status?.allocation?.devices?.results ?? []).map(({ device }) => device).toSorted();
}

export const getsItsDevices = 'the pod gets its devices';

/** Judges a claim that only these devices can satisfy. The bugs that it knows leave the pod with none. */
export async function verifyGets(scene: Scene, claimant: Claimant, wanted: string[], reason?: RegExp): Promise<void> {
  const devices = await scene.given('the scheduler has tried the pod', () => devicesGiven(claimant, reason));
  await scene.verify(getsItsDevices, () => expect(devices, "the claim's devices").toEqual(wanted), {
    signature: () => devices.length === 0,
  });
}
