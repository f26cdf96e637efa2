import semver from 'semver';
import {
  attempt,
  DeviceClass,
  kind,
  leaveToDisrupt,
  matches,
  need,
  ResourceClaim,
  ResourceSlice,
  runLabel,
  served,
  SubjectAccessReview,
  Unmet,
  type Cluster,
  type Kind,
  type KindSettings,
  type KubeObject,
  type Need,
} from 'kube-relapse';

const slicesServed = served(ResourceSlice, 'Use Kubernetes 1.34 or later.');

function namesItsDriver({ spec }: DeviceClass): boolean {
  const byDriver = /\bdevice\.driver\s*(==|in\b)|==\s*device\.driver\b/;
  return (spec.selectors ?? []).some(({ cel }) => byDriver.test(cel?.expression ?? ''));
}

/** The checks offer made-up devices on every node, so nobody else's class may select them. */
export const deviceApi: Need<void> = need({
  name: slicesServed.name,
  permissions: [{ verb: 'list', group: 'resource.k8s.io', resource: 'deviceclasses' }],
  async find(cluster) {
    await cluster.find(slicesServed);
    if (cluster.run.allowDisruptive) return;
    const open = (await cluster.client.list({ kind: DeviceClass, labelSelector: `!${runLabel}` })).find(
      (one) => !namesItsDriver(one),
    );
    if (open)
      throw new Unmet(
        `the DeviceClass ${open.metadata.name} names no driver, so its claims could get made-up devices`,
        'Give it a selector on device.driver, or pass --allow-disruptive.',
      );
  },
});

const metadata = { name: 'kube-relapse-probe' };
const counters = { memory: { value: '1' } };
const sharedCounters = [{ name: 'card', counters }];

function probeSlice(spec: Partial<ResourceSlice['spec']>): ResourceSlice {
  const pool = { name: 'probe', generation: 1, resourceSliceCount: 1 };
  return { ...ResourceSlice, metadata, spec: { driver: 'probe.kube-relapse.io', pool, allNodes: true, ...spec } };
}

/** A server drops or refuses the fields of a feature that is off. */
async function keeps({ shared }: Cluster, probe: KubeObject & { spec: object }): Promise<boolean> {
  let reply: KubeObject | undefined;
  await attempt(async () => (reply = await shared.send(probe, { dryRun: true })));
  return matches<object>(reply, { spec: probe.spec });
}

function feature(
  name: string,
  gate: string,
  probe: KubeObject & { spec: object },
  onKind?: KindSettings[],
): Need<void> {
  return need({
    name,
    onKind,
    kinds: [{ apiVersion: probe.apiVersion, kind: probe.kind }],
    async find(cluster) {
      await cluster.find(deviceApi);
      if (!(await keeps(cluster, probe)))
        throw new Unmet(`no support for ${name}`, `Use Kubernetes 1.36 or later, with the ${gate} gate on.`);
    },
  });
}

function onWhileAlpha(gate: string): KindSettings[] {
  return [{ releases: '>=1.34.0 <1.36.0', featureGates: { [gate]: true } }];
}

const counterSets = feature('partitions of devices', 'DRAPartitionableDevices', probeSlice({ sharedCounters }));

/** Kubernetes 1.34 wants counters in the slice of the devices that use them, and later releases in one of their own. */
export const partitions: Need<{ countersGoApart: boolean }> = need({
  name: counterSets.name,
  onKind: onWhileAlpha('DRAPartitionableDevices'),
  async find(cluster) {
    await cluster.find(counterSets);
    // While a pool has only one of its two slices, anybody's claim for all devices is an error.
    await cluster.find(leaveToDisrupt);
    return { countersGoApart: !(await keeps(cluster, probeSlice({ sharedCounters, devices: [{ name: 'a' }] }))) };
  },
});

/** The same gate brings the constraint `distinctAttribute`. */
export const consumableCapacity = feature(
  'consumable capacity of devices',
  'DRAConsumableCapacity',
  probeSlice({ devices: [{ name: 'a', allowMultipleAllocations: true }] }),
  onWhileAlpha('DRAConsumableCapacity'),
);

export const alternatives = feature('requests with alternatives', 'DRAPrioritizedList', {
  ...ResourceClaim,
  metadata,
  spec: { devices: { requests: [{ name: 'a', firstAvailable: [{ name: 'a', deviceClassName: 'probe' }] }] } },
});

export const deviceTaints = feature(
  'taints on devices',
  'DRADeviceTaints',
  probeSlice({ devices: [{ name: 'a', taints: [{ key: 'probe', effect: 'NoExecute' }] }] }),
);

export const extendedResources = feature('devices as extended resources', 'DRAExtendedResource', {
  ...DeviceClass,
  metadata,
  spec: { extendedResourceName: 'kube-relapse.io/probe' },
});

export type TaintRule = KubeObject & {
  spec: { deviceSelector?: { driver: string; device?: string }; taint: { key: string; effect: string } };
};

const group = 'resource.k8s.io';
const ruleKinds = ['v1', 'v1beta2'].map((version) => kind<TaintRule>(`${group}/${version}`, 'DeviceTaintRule'));

/** The API can be served with the gate off. Only the gate gives the scheduler leave to read the rules. */
async function schedulerReadsRules({ client }: Cluster): Promise<boolean> {
  const resourceAttributes = { verb: 'watch', group, resource: 'devicetaintrules' };
  const spec = { user: 'system:kube-scheduler', resourceAttributes };
  const review: SubjectAccessReview = { ...SubjectAccessReview, metadata: {}, spec };
  return (await client.create(review)).status?.allowed === true;
}

export const taintRules: Need<Kind<TaintRule>> = need({
  name: 'DeviceTaintRules',
  // With the gate and without the API version, the scheduler would wait for the rules for ever.
  onKind: [
    {
      releases: '1.36.x',
      featureGates: { DRADeviceTaintRules: true },
      runtimeConfig: { [`${group}/v1beta2`]: 'true' },
    },
  ],
  kinds: ruleKinds,
  permissions: [{ verb: 'create', group: 'authorization.k8s.io', resource: 'subjectaccessreviews' }],
  async find(cluster) {
    const isServed = await Promise.all(ruleKinds.map((one) => cluster.client.serves(one)));
    const found = ruleKinds[isServed.indexOf(true)];
    if (found && (await schedulerReadsRules(cluster))) return found;
    throw new Unmet(
      'the scheduler does not read DeviceTaintRules',
      `Use Kubernetes 1.37 or later, or 1.36 with the DRADeviceTaintRules gate and ${group}/v1beta2 on.`,
    );
  },
});

/** For a rule that another bug hides. Only the release can tell beforehand. */
function apartFrom(releases: string, name: string, why: string, remedy: string): Need<void> {
  return need({
    name,
    async find({ run }) {
      if (semver.satisfies(semver.coerce(run.identity.version) ?? '', releases)) throw new Unmet(why, remedy);
    },
  });
}

export const harmlessTaintRules = apartFrom(
  '>=1.36.0 <1.36.3',
  'a scheduler that can bear a DeviceTaintRule',
  'any DeviceTaintRule can crash the scheduler of this release',
  'Use Kubernetes 1.36.3 or later.',
);

export const comparedAttributes = apartFrom(
  '1.34.x',
  'a scheduler that compares the attributes of devices',
  'the scheduler of this release takes any two devices for distinct',
  'Use Kubernetes 1.35 or later.',
);
